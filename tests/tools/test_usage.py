"""Who uses an effect: effect-missing, effect-unused, and what stats and findings say of loads."""
import json
import plistlib
import struct
import zipfile

import pytest
from conftest import conforming, embedded, encoded, git, plain_plist
from PIL import Image

LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 2707\n"
SHEET = plistlib.dumps({"frames": {"a.png": {"frame": "{{0,0},{8,8}}"}}, "metadata": {"format": 2}})
CPP, LUA, JS = "Classes/a.cpp", "src/a.lua", "src/a.js"
LOADS = {CPP: "ParticleSystemQuad::create", "Classes/a.mm": "CCParticleSystemQuad::create",
         LUA: "cc.ParticleSystemQuad:create", JS: "new cc.ParticleSystem", "src/a.ts": "cc.ParticleSystem.create"}
EFFECTS = {"hit", "aura_1", "aura_big"}


@pytest.fixture
def game(project):
    project.write(".cocos-project.json", {"engine_version": "cocos2d-x-3.17.2"})
    project.write("Classes/main.cpp", "int main() {}\n")
    for name in EFFECTS:
        project.plist(f"Resources/fx/{name}.plist")
    project.write("Resources/ui/sheet.plist", SHEET)
    return project


def write_code(game, name, text):
    game.write(name, text.replace("LOAD", LOADS.get(name, "")))


def check(game, *words):
    """The missing names, and the stems of the effects that count as used."""
    report = game.json("validate", *words, status=None)
    assert report["summary"]["effects"] > 0
    missing = [f["key"] for f in report["findings"] if f["rule"] == "effect-missing"]
    unused = {f["path"].split("/")[-1].split(".")[0] for f in report["findings"] if f["rule"] == "effect-unused"}
    return missing, EFFECTS - unused


def of_rule(game, rule, *words, status=None):
    return [f for f in game.json("validate", *words, status=status)["findings"] if f["rule"] == rule]


def csb(*paths):
    """A FlatBuffer in Cocos Studio's schema, whose root node has a particle node for each path."""
    data = bytearray(4)

    def put(at, value):
        data.extend(bytes(-len(data) % 4))
        start = len(data)
        if isinstance(value, str):
            data.extend(struct.pack("<I", len(value)) + value.encode() + b"\0")
        elif isinstance(value, list):
            data.extend(struct.pack("<I", len(value)) + bytes(4 * len(value)))
            for i, item in enumerate(value):
                put(start + 4 + 4 * i, item)
        else:  # A table: its layout of four fields, and then itself.
            data.extend(struct.pack("<6H", 12, 20, *(4 + 4 * i if i in value else 0 for i in range(4))))
            start += 12
            data.extend(struct.pack("<i", 12) + bytes(16))
            for i, item in value.items():
                put(start + 4 + 4 * i, item)
        struct.pack_into("<I", data, at, start - at)

    nodes = [{0: "Particle", 2: {0: {1: {0: path}}}} for path in paths]
    sprite = {0: "Sprite", 1: nodes, 2: {0: {1: {0: "a.png", 1: "ui/gone.plist"}}}}
    put(0, {0: "2.1.0.0", 3: {0: "Node", 1: [sprite]}})
    return bytes(data)


GONE = ["fx/gone.plist"]


@pytest.mark.parametrize("name, text, missing, used", [
    *((name, 'x = LOAD("fx/hit.plist");\ny = LOAD("fx/gone.plist");', GONE, "hit") for name in LOADS),
    (CPP, '// LOAD("fx/gone.plist"); \\\n LOAD("fx/gone.plist");\n/* LOAD("fx/hit.plist"); */', [], ""),
    (CPP, 'url("http://x/*"); char c = \'"\'; int n = 1\'000; LOAD("fx/gone.plist");', GONE, ""),
    (CPP, '#if 0\n#ifdef A\n#endif\nLOAD("fx/hit.plist"); it\'s\n#else\nLOAD("fx/gone.plist");\n#endif', GONE, ""),
    (CPP, '#if 1 // yes\nLOAD("fx/hit.plist");\n#else\nLOAD("fx/gone.plist");\n#endif', [], "hit"),
    (CPP, '#ifdef A\nLOAD("fx/hit.plist");\n#else\nLOAD("fx/gone.plist");\n#endif', GONE, "hit"),
    (CPP, 'auto s = R"x(LOAD("fx/gone.plist") )" )x"; LOAD(R"(fx/hit.plist)");', [], "hit"),
    (CPP, 'LOAD("fx/" "hit" ".plist"); LOAD(std::string("./fx//gone.plist").c_str());', GONE, "hit"),
    (CPP, 'LOAD(big ? "fx/hit.plist" : "fx/gone.plist");', GONE, "hit"),
    (CPP, 'LOAD(kind == "a.plist" ? "fx/hit.plist" : other);', [], "hit"),
    (CPP, 'LOAD(StringUtils::format("fx/aura_%02d.plist", n));', [], "aura_1"),
    (CPP, 'LOAD(CCString::createWithFormat("fx/gone_%d.plist", n)->getCString());', ["fx/gone_*.plist"], ""),
    (CPP, 'LOAD("fx/aura_" + std::to_string(n) + ".plist");', [], "aura_1 aura_big"),
    (CPP, 'void f() { char s[9] = ""; sprintf(s, "fx/gone%d.plist", n); LOAD(s); }', ["fx/gone*.plist"], ""),
    (CPP, 'void f() { std::string s = "fx/"; s += n; s += ".plist"; LOAD(s); }', [], "hit aura_1 aura_big"),
    (CPP, 'void f() { std::string s = "gone.plist"; mend(s); LOAD(s); }', [], ""),
    (CPP, 'void f() { auto s = "fx/gone.plist"; if (a) s = "fx/hit.plist"; LOAD(s); }', [], "hit"),
    (CPP, 'void f() { auto s = "ui/sheet.plist"; }\nvoid g() { LOAD(s); }', [], ""),
    (CPP, '#define FX "fx/gone.plist"\nstatic const char* kFx = "fx/hit.plist";\nvoid f() { LOAD(FX); LOAD(kFx); }',
     GONE, "hit"),
    (CPP, 'void f() { auto p = new ParticleSystemQuad(); p->initWithFile("fx/gone.plist"); }', GONE, ""),
    (CPP, 'sprite->initWithFile("gone.png"); PUParticleSystem3D::create("gone.pu"); LOAD();', [], ""),
    (CPP, 'LOAD(files->getWritablePath() + "gone.plist"); LOAD("/sdcard/gone.plist");', [], ""),
    (CPP, 'if (files->isFileExist("fx/gone.plist")) LOAD("fx/gone.plist");\nLOAD("b.plist");', ["b.plist"], ""),
    (CPP, 'void f() { if (a && u->isFileExist("dlc")) { LOAD("b.plist"); } LOAD("fx/gone.plist"); }', GONE, ""),
    (CPP, 'void f() { auto s = "fx/gone.plist"; if (!u->isFileExist(s)) return; LOAD(s); }', [], ""),
    (CPP, 'void playFx(Node* n, const std::string& s) { LOAD(s); }\n'
          'void f() { playFx(n, "fx/hit.plist"); playFx(n, "fx/gone.plist"); other(n, "b.plist"); }', GONE, "hit"),
    (CPP, 'void playFx(const char* s) { if (isFileExist(s)) LOAD(s); }\nvoid f() { playFx("gone.plist"); }', [], ""),
    (CPP, 'void fx(string s) { LOAD(downloads + s); }\nvoid f() { fx("gone.plist"); LOAD(dir + "Hit.plist"); }', [],
     "hit"),
    (CPP, 'ParticleSystem::create("gone"); LOAD(pathByFormat("gone")); LOAD(fullPathOfFx("hit.plist"));', [], "hit"),
    (LUA, 'local s = "gone.plist"\ns, n = pick()\nLOAD(s)', [], ""),
    ("Classes/a.mm", 'id p = [CCParticleSystemQuad particleWithFile:@"fx/gone.plist"];', GONE, ""),
    (LUA, '-- LOAD("fx/hit.plist")\n--[==[ ]] \nLOAD("fx/gone.plist") ]==] LOAD([[fx/aura_1.plist]])', [], "aura_1"),
    (LUA, 'local s = [[\nLOAD("gone.plist")]]\nlocal n = a // 2 LOAD "fx/gone.plist"', GONE, ""),
    (LUA, 'LOAD(a and "fx/hit.plist" or "fx/gone.plist")', GONE, "hit"),
    (LUA, 'LOAD(("fx/aura_%d.plist"):format(n))', [], "aura_1"),
    (LUA, 'local dir = "fx/"\nlocal function f()\n local s = dir .. "gone.plist"\n LOAD(s)\nend', GONE, ""),
    (LUA, 'local s = "gone.plist"\nfunction M.f(s) LOAD(s) end\nfor _, s in ipairs(t) do LOAD(s) end', [], ""),
    (LUA, 'if io.exists(mark) then LOAD("b.plist") else LOAD("fx/gone.plist") end', GONE, ""),
    (LUA, 'if false then LOAD("b.plist") end if a then LOAD("fx/gone.plist") end', GONE, ""),
    (LUA, 'function M:spark(s) return LOAD("fx/" .. s) end\nM:spark("hit.plist") M:spark("gone.plist")', GONE,
     "hit aura_1 aura_big"),
    (LUA, 'return {[1] = {fx = "fx/hit.plist"}, {fx = "fx/gone.plist"}}', [], "hit"),
    (LUA, 'local s = n .. ".plist"\ncache:addSpriteFrames(s)\nLOAD(row.fx)', [], ""),
    (LUA, 'function name(n) return n .. ".plist" end\nLOAD(name(a))', [], "hit aura_1 aura_big"),
    (JS, 'LOAD(`fx/aura_${f({a: `}`})}.plist`); LOAD(`fx/gone.plist`)', GONE, "aura_1 aura_big"),
    (JS, 'const s = `\nLOAD("gone.plist")`, r = /["/]/; LOAD(\'fx/gone.plist\') // "fx/hit.plist"', GONE, ""),
    (JS, 'var res = {a: "fx/hit.plist", b: "fx/gone.plist", c: "c.plist"};\nLOAD(res.a); LOAD(res.b)', GONE, "hit"),
    (JS, 'LOAD(50); LOAD()', [], ""),
    ("src/a.ts", 'function f() { const s: string = "fx/gone.plist"; LOAD(s) }', GONE, ""),
    ("Resources/a.json", '{"a": "fx\\/hit.plist", // "aura_1.plist"\n "b": "http://x", "c": "gone.plist"}', [], "hit"),
    ("Resources/a.xml", '<a fx="fx/hit.plist"><!-- aura_1.plist --><b>aura_big.plist</b></a>', [], "hit aura_big"),
    ("Resources/a.csv", "id,fx\n1,hit.plist|fx/aura_%d.plist\n2,white.plist", [], "hit aura_1"),
    ("Resources/a.csd", '<G><N ctype="ParticleObjectData"><Children><N ctype="SpriteObjectData"><FileData Path="b.png" '
     'Plist="b.plist"/></N></Children><FileData Path="fx/gone.plist"/></N><N ctype="ParticleObjectData">'
     '<FileData Type="Default" Path="Default/defaultParticle.plist"/></N></G>', GONE, ""),
    ("Resources/a.json", '{"a": [{"ctype": "ParticleObjectData", "FileData": {"Path": "fx/gone.plist"}}, '
     '{"classname": "CCParticleSystemQuad", "fileData": {"path": "b.plist"}}, {"classname": "Particle", '
     '"options": {"plistFile": "hit.plist"}}]}', [*GONE, "b.plist"], "hit"),
    ("src/framework/a.lua", 'cc.ParticleSystemQuad:create("gone.plist") cc.ParticleSystemQuad:create(n .. ".plist")',
     [], ""),
    *((name, f'{LOADS[LUA]}("fx/gone.plist")', GONE, "") for name in ("src/app/libs/a.lua", "src/app/framework/a.lua")),
    (CPP, 'void f() { if (isFileExist(s)) {} }\nvoid g() { auto s = "fx/gone.plist"; LOAD(s); }', GONE, ""),
    (CPP, 'void f() { if (!isEnemyExist(id)) { LOAD("fx/gone.plist"); } }', GONE, ""),
    (CPP, 'void f() { string s = "fx/"; s += "go"; s.append("ne"); s = s + ".plist"; LOAD(s); }', GONE, ""),
    (CPP, 'void f() { string s = "fx/h"; if (a) s += "it"; s += ".plist"; LOAD(s); }', [], "hit aura_1 aura_big"),
    (CPP, r'LOAD("fx/\x68\151\u0074.plist"); LOAD("fx/\xe7\x81\xab.plist");', ["fx/火.plist"], "hit"),
    (LUA, r'LOAD("fx/\104\u{69}\x74.plist") LOAD("fx/\231\129\171.plist")', ["fx/火.plist"], "hit"),
    (JS, r'LOAD("fx/\x68\u{69}t.plist"); LOAD("fx/\xe9.plist")', ["fx/é.plist"], "hit"),
    (LUA, 'LOAD(row.fx) if ending ~= ".plist" or s == "fx/hit.plist" or s:find(".plist") then end', [], ""),
    ("proj.android/assets/a.lua", 'cc.ParticleSystemQuad:create("gone.plist") f("fx/hit.plist")', [], ""),
])
def test_what_code_and_data_name(game, name, text, missing, used):
    write_code(game, name, text)
    assert check(game) == (missing, set(used.split()))


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-be", "utf-8-sig"])
def test_code_in_any_encoding(game, encoding):
    """In GBK, the second byte of 誠 is a backslash."""
    game.plist("Resources/fx/火.plist")
    game.write(CPP, f'// 誠\nlog("誠"); {LOADS[CPP]}("fx/gone.plist");\n{LOADS[CPP]}("fx/火.plist");'.encode(encoding))
    [finding] = of_rule(game, "effect-missing", status=1)
    assert (finding["key"], finding["line"]) == ("fx/gone.plist", 2)
    assert not [f for f in of_rule(game, "effect-unused") if "火" in f["path"]]


def test_binary_layouts_and_data(game):
    game.write("Resources/a.csb", csb("fx/hit.plist", "fx/gone.plist", "fx/gone.plist"))
    game.write("Resources/b.plist", plistlib.dumps({"a": "fx/aura_1.plist", "b": "c"}, fmt=plistlib.FMT_BINARY))
    for length in range(0, 200, 7):
        game.write(f"Resources/cut/{length}.csb", csb("fx/hit.plist")[:length] + b"Particle")
    assert check(game) == (GONE, {"hit", "aura_1"})


@pytest.mark.parametrize("name, words", [
    ("fx/Hit.plist", "upper and lower case from Resources/fx/hit.plist"), ("FX/hit.plist", "upper and lower case"),
    ("ui/sheet.plist", "is a sprite sheet"), ("fx/dot.png", "is an image"), ("fx/hit", "does not exist"),
    ("hit.plist", "lies at Resources/fx/hit.plist"), ("ui/hit.plist", "did you mean Resources/fx/hit.plist")])
def test_the_cause_is_named_at_the_load(game, name, words):
    write_code(game, CPP, f'\n  LOAD("{name}");')
    [finding] = of_rule(game, "effect-missing", status=1)
    assert (finding["path"], finding["line"], finding["column"], finding["severity"]) == (CPP, 2, 31, "error")
    assert words in finding["message"] + finding["help"]


@pytest.mark.parametrize("text, missing", [
    ('u->addSearchPath("fx/");', []), ('u->addSearchPath("Resources/fx");', []), ("u->setSearchPaths(all);", []),
    ('u->setDefaultResourceRootPath("fx");', []), ('u->loadFilenameLookupDictionaryFromFile("a");', []),
    ('u->addSearchPath("ui");', ["hit.plist"]), ('// u->addSearchPath("fx");', ["hit.plist"])])
def test_search_paths(game, text, missing):
    game.write("Classes/start.cpp", text)
    write_code(game, LUA, 'LOAD("hit.plist")')
    assert check(game) == (missing, {"hit"})


def test_a_game_that_downloads_may_lack_whole_folders(game):
    write_code(game, CPP, 'LOAD("dlc/boss.plist"); LOAD("fx/gone.plist");')
    assert check(game)[0] == ["dlc/boss.plist", *GONE]
    game.write("Classes/start.cpp", "u->addSearchPath(u->getWritablePath());")
    assert check(game)[0] == GONE


def test_packed_linked_excluded_and_unfetched_files_exist(game):
    with zipfile.ZipFile(game.root / "Resources/more.zip", "w") as pack:
        pack.writestr("fx/packed.plist", plain_plist())
    game.write("Resources/fx/large.plist", LFS)
    game.write("Resources/fx/secret.plist", b"XXTEA\x01\x02\xff")
    game.plist("Resources/old/left.plist")
    game.plist("art/linked.plist")
    (game.root / "Resources/fx/link").symlink_to("../../art")
    game.write("fxgate.toml", 'exclude = ["old"]\n')
    game.write("Classes/old/b.cpp", 'ParticleSystemQuad::create("b.plist");')
    names = "fx/packed", "fx/large", "fx/secret", "old/left", "fx/link/linked", "fx/gone"
    write_code(game, CPP, "".join(f'LOAD("{name}.plist");' for name in names))
    assert check(game)[0] == GONE


def test_a_file_outside_a_sparse_checkout_exists(game):
    game.plist("Resources/far/a.plist")
    write_code(game, CPP, 'LOAD("far/a.plist"); LOAD("fx/gone.plist");')
    git(game, "init", "-q")
    git(game, "add", ".")
    git(game, "update-index", "--skip-worktree", "Resources/far/a.plist")
    (game.root / "Resources/far/a.plist").unlink()
    assert check(game)[0] == GONE


@pytest.mark.parametrize("name, content", [("src/b.luac", b"XXTEA"), ("src/b.jsc", b"\1"), ("src/b.lua", b"\x1bLJ\2\0"),
                                           ("Resources/b.csb", LFS)])
def test_nothing_is_unused_where_a_part_cannot_be_read(game, name, content):
    write_code(game, LUA, 'LOAD("fx/gone.plist")')
    game.write("src/a.luac", b"XXTEA")
    assert check(game) == (GONE, set())
    game.write(name, content)
    assert check(game) == (GONE, EFFECTS)


def test_constants_and_wrappers_of_other_files(game):
    game.write("Classes/names.h", '#define FX_A "fx/gone.plist"\nnamespace fx { const char* kB = "b.plist"; }')
    write_code(game, CPP, "void f() { LOAD(FX_A); LOAD(fx::kB); }\nvoid Fx::burst(const char* s) { LOAD(s); }")
    game.write("Classes/b.cpp", 'void g() { Fx::burst("c.plist"); Sheets::burst("ui/sheet.plist"); }')
    assert check(game)[0] == [*GONE, "b.plist", "c.plist"]


@pytest.mark.parametrize("name, text, missing", [
    (LUA, 'function U.addFx(s) return LOAD("fx/" .. s .. ".plist") end', GONE),
    (LUA, 'U.addFx = function(s) if s then s = s .. ".plist" LOAD(string.format("fx/%s", s)) end end', GONE),
    (LUA, 'function make(a, s) LOAD(s .. ".plist") end function U.addFx(s) make(1, "fx/" .. s) end', GONE),
    (CPP, 'void U::addFx(const char* s) { char b[9]; sprintf(b, "fx/%s.plist", s); LOAD(b); }', GONE),
    (LUA, 'function U.addFx(s) LOAD(("fx/%s.plist"):format(s)) end', GONE),
    (JS, 'const addFx = (s) => LOAD(`fx/${s}.plist`);', GONE),
    (LUA, 'function U.addFx(s) if isOld(s) then LOAD("fx/" .. s .. ".plist") end end', []),
    (LUA, 'function U.addFx(s) if s == "gone" then return end LOAD("fx/" .. s .. ".plist") end', []),
    (LUA, 'function U.addFx(s) LOAD("fx/" .. s .. ".plist") end function Spine.addFx(s) end', [])])
def test_a_parameter_anywhere_in_the_name(game, name, text, missing):
    write_code(game, name, text)
    game.write("src/b.lua", 'U.addFx("hit") U.addFx("gone") audio.addFx("bang.mp3")')
    assert check(game)[0] == missing


def test_a_subclass_loads_for_itself(game):
    game.write("Classes/fx.h", 'class Fx : public ax::ParticleSystem { void a() { initWithFile("b.plist"); } };')
    game.write(CPP, 'bool Fx::init() { if (a) { this->initWithFile("fx/gone.plist"); } }\n'
                    'bool Menu::init() { return initWithFile("menu.plist"); }')
    assert check(game)[0] == [*GONE, "b.plist"]


def test_the_sources_of_cocos_studio_are_not_shipped(game):
    game.plist("cocosstudio/fx/gone.plist")
    game.write("cocosstudio/a.csd", '<N ctype="ParticleObjectData"><FileData Path="fx/gone.plist"/></N>')
    game.write("Resources/a.csb", csb("fx/gone.plist"))
    write_code(game, CPP, 'u->setSearchPaths(all); LOAD("fx/gone.plist");')
    findings = of_rule(game, "effect-missing", status=1)
    assert [f["path"] for f in findings] == [CPP, "Resources/a.csb"]
    assert "publish cocosstudio/fx/gone.plist" in findings[0]["help"]
    game.write("Classes/b.cpp", 'u->addSearchPath("../cocosstudio");')
    assert check(game)[0] == []


def test_the_engine_reads_only_plists_whatever_their_ending(game):
    game.write("Resources/fx/a.json", plain_plist())
    game.write("Resources/fx/b.plist", plistlib.loads(plain_plist()))
    game.write("Resources/fx/c.pex", '<particleEmitterConfig><maxParticles value="9"/></particleEmitterConfig>')
    write_code(game, CPP, 'LOAD("fx/a.json"); LOAD("fx/b.plist"); LOAD("fx/c.pex");')
    assert check(game)[0] == ["fx/b.plist", "fx/c.pex"]


@pytest.mark.parametrize("words", [["replay-hash"], ["validate", "--show=note"],
                                   ["migrate", "--dry-run", "--out", "o", "--format", "json"]])
def test_saved_output_is_no_use(game, words):
    game.write("saved.txt", game.run(*words).stdout)
    assert "hit.plist" in (game.root / "saved.txt").read_text() and check(game) == ([], set())


def test_the_most_specific_use_comes_first(game):
    write_code(game, LUA, 'LOAD(a .. ".plist")\nLOAD("fx/h" .. b .. ".plist")')
    [result] = game.json("stats", "Resources/fx/hit.plist")["results"]
    assert [use["line"] for use in result["uses"]] == [2, 1]


@pytest.mark.parametrize("name, text, severity", [
    (CPP, "if (gold) p->setTexture(t);", "error"), (CPP, "if (p && gold) { p->setTexture(t); }", "error"),
    (CPP, "if (p != nullptr) { p->setTexture(t); }", "note"),
    (CPP, "if (gold) p->setTexture(t); else p->setTexture(u);", "note"),
    (LUA, "if gold then p:setTexture(t) end", "error"), (LUA, "if p then p:setTexture(t) end", "note")])
def test_a_texture_that_is_set_under_a_condition(game, name, text, severity):
    game.plist("Resources/fx/hit.plist", textureFileName="none.png")
    write_code(game, name, 'p = LOAD("fx/hit.plist"); ' + text)
    assert [f["severity"] for f in of_rule(game, "texture-missing")] == [severity]


def test_only_the_named_paths_get_findings(game):
    write_code(game, CPP, 'LOAD("fx/hit.plist"); LOAD("fx/gone.plist");')
    assert check(game, ".") == (GONE, {"hit"})
    assert check(game, "Resources") == ([], {"hit"})
    assert check(game, "Resources/fx/aura_1.plist") == ([], EFFECTS)
    for path in "Classes", CPP:
        assert len(of_rule(game, "effect-missing", path, status=1)) == 1


def test_deleting_the_last_effect_fails(game):
    write_code(game, CPP, 'LOAD("fx/hit.plist");')
    game.run("validate")
    for path in (game.root / "Resources/fx").iterdir():
        path.unlink()
    (game.root / "Resources/fx").rmdir()
    assert [f["key"] for f in of_rule(game, "effect-missing", status=1)] == ["fx/hit.plist"]
    assert sorted(game.run("validate", "--shard", f"{i}/2", status=None).returncode for i in (1, 2)) == [0, 1]


def test_shards_and_threads_share_the_findings_out(game):
    for i in range(70):
        game.write(f"src/{i}.lua", f'{LOADS[LUA]}("fx/{"hit" if i % 2 else i}.plist")')
    whole = game.json("validate", "--jobs", "1", status=1)["findings"]
    assert len(whole) == 35 + 2 and game.json("validate", "--jobs", "4", status=1)["findings"] == whole
    parts = [f for i in (1, 2, 3) for f in game.json("validate", "--shard", f"{i}/3", status=1)["findings"]]
    assert sorted(map(json.dumps, parts)) == sorted(map(json.dumps, whole))


def test_severities_and_waivers(game):
    write_code(game, CPP, 'LOAD("fx/gone.plist");')
    game.write("fxgate.toml", '[severity]\neffect-missing = "warning"\neffect-unused = "error"\n'
                              '[[waiver]]\npaths = ["aura_*"]\nrules = ["effect-unused"]\nreason = "the server\'s"\n')
    report = game.json("validate", status=1)
    assert [(f["path"], f["severity"]) for f in report["findings"]] == [("Resources/fx/hit.plist", "error"),
                                                                        (CPP, "warning")]
    assert report["summary"]["waived"] == 2


def test_an_accepted_load_survives_edits_and_goes_stale(game):
    write_code(game, CPP, 'LOAD("fx/gone.plist");')
    game.run("validate", "--accept", "--fail-on", "note")
    write_code(game, CPP, 'int a;\n\nvoid f() { LOAD("fx/gone.plist"); }')
    assert game.json("validate")["summary"]["accepted"] == 4
    game.write(CPP, "int a;")
    assert not of_rule(game, "accepted-stale", "Resources") + of_rule(game, "accepted-stale", "Resources/fx/hit.plist")
    assert "0 findings added, 1 pruned" in game.run("validate", "--prune").stderr


@pytest.mark.parametrize("style", ["text", "sarif", "junit", "github", "gitlab", "markdown"])
def test_every_format_has_the_finding(game, style):
    write_code(game, CPP, 'LOAD("fx/gone.plist");')
    said = game.run("validate", "--format", style, status=1).stdout
    assert all(word in said.replace("\\", "") for word in (CPP, "effect-missing", "fx/gone.plist"))
    game.write({"junit": "report.xml", "gitlab": "report.json"}.get(style, "report"), said)
    assert check(game) == (GONE, set())


@pytest.mark.parametrize("name, text, overrides", [
    (CPP, 'void f() {\nauto p = LOAD("fx/hit.plist");\np->setPosition(a); q->setLife(1);\nif (p) p->setDuration(2);\n'
          'p = other();\np->setSpeed(1); }', [("setDuration", 4)]),
    (CPP, 'void f() { if (a) { _p = LOAD("fx/hit.plist"); } else { _p = b; }\n_p->setTotalParticles(9); }\n'
          'void g() { _p->setLife(1); }', [("setTotalParticles", 2)]),
    (LUA, 'self.p = LOAD("fx/hit.plist")\nself.p:setBlendAdditive(true)\n-- self.p:setLife(1)',
     [("setBlendAdditive", 2)]),
    (JS, 'var p = LOAD("fx/hit.plist");\np.lifeVar = 2; p.x = 1; f(p.speed == 1)', [("lifeVar", 2)])])
def test_stats_says_where_and_what_is_overridden(game, name, text, overrides):
    write_code(game, name, text)
    results = conforming(game.json("stats", "--sort", "path"), "stats-1")["results"]
    assert [(r["unused"], len(r["uses"])) for r in results] == [(True, 0), (True, 0), (False, 1)]
    [use] = results[2]["uses"]
    assert (use["path"], use["how"]) == (name, "loaded")
    assert [(each["name"], each["line"]) for each in use["overrides"]] == overrides
    said = game.run("stats", "Resources/fx/hit.plist").stdout
    assert f"loaded at {name}:{use['line']}, then overridden by {overrides[0][0]} (line {overrides[0][1]})" in said


def test_a_texture_that_code_sets_at_every_load_is_not_missing(game):
    game.plist("Resources/fx/hit.plist", textureFileName="none.png")
    write_code(game, CPP, 'void f() { auto p = LOAD("fx/hit.plist"); p->setTexture(t); }')
    for paths in [], ["Resources"], ["Resources/fx/hit.plist"]:
        [finding] = of_rule(game, "texture-missing", *paths, status=0)
        assert finding["severity"] == "note" and "setTexture (line 1)" in finding["help"]
    write_code(game, LUA, 'LOAD("fx/hit.plist")')
    [finding] = of_rule(game, "texture-missing", status=1)
    assert f"loaded at {CPP}:1" in finding["help"] and "1 more place" in finding["help"]


def test_two_sources_do_not_matter_if_code_sets_the_texture_at_every_load(game):
    game.plist("Resources/fx/hit.plist", textureImageData=embedded(encoded(Image.new("RGB", (4, 4), "red"))))
    write_code(game, CPP, 'void f() { auto p = LOAD("fx/hit.plist"); p->setTexture(t); }')
    for paths in [], ["Resources/fx/hit.plist"]:
        assert [f["severity"] for f in of_rule(game, "texture-two-sources", *paths)] == ["note"]
    write_code(game, LUA, 'LOAD("fx/hit.plist")')
    assert [f["severity"] for f in of_rule(game, "texture-two-sources")] == ["warning"]


@pytest.mark.parametrize("settings, paths, severity", [
    ("", [], "note"), ("", ["Resources/fx/hit.plist", "Resources/fx/aura_1.plist"], "warning"),
    ('[severity]\nkey-ignored = "error"', [], "error"), ('[severity]\nkey-ignored = "warning"', [], "warning"),
    ('[[waiver]]\npaths = "**"\nrules = "effect-unused"\nreason = "A server names them"', [], "warning")])
def test_the_warnings_of_an_unused_effect_are_notes(game, settings, paths, severity):
    game.write("fxgate.toml", settings)
    for name in "hit", "aura_1":
        game.plist(f"Resources/fx/{name}.plist", emissionRate=10.0, blendFuncSource=2)
    write_code(game, CPP, 'LOAD("fx/hit.plist");')
    found = {f["path"].split("/")[-1]: f["severity"] for f in of_rule(game, "key-ignored", *paths)}
    assert found["aura_1.plist"] == severity and found["hit.plist"] != "note"
    assert [f["severity"] for f in of_rule(game, "blend-invalid", *paths)] == ["error", "error"]


UUID = "fcf1e1a2-1111-4222-8333-44444444444"


@pytest.fixture
def creator(project):
    project.write("package.json", {"creator": {"version": "3.8.5"}})
    for i, name in enumerate(["resources/fx/hit", "resources/fx/aura_1", "pack/aura_big"]):
        project.plist(f"assets/{name}.plist")
        project.write(f"assets/{name}.plist.meta", {"uuid": f"{UUID}{i}"})
    project.write("assets/pack.meta", {"uuid": "folder", "userData": {"isBundle": True}})
    return project


def holding(key, uuid):
    return json.dumps([{"__type__": "Mine", key: {"__uuid__": uuid, "__expectedType__": "cc.ParticleAsset"}}], indent=2)


@pytest.mark.parametrize("name, text, missing, used", [
    ("a.ts", 'resources.load("fx/hit", ParticleAsset, f); resources.load("fx/gone", ParticleAsset, f)', GONE, "hit"),
    ("a.js", 'cc.loader.loadRes("fx/Hit", cc.ParticleAsset, f)', ["fx/Hit.plist"], "hit"),
    ("a.ts", 'resources.load(["fx/hit", "aura_big"], ParticleAsset, f)', ["aura_big.plist"], "hit aura_big"),
    ("a.ts", 'resources.load("fx/gone", f); resources.load("fx/hit", Prefab, f); // "fx/aura_1"', [], ""),
    ("a.ts", 'resources.load(`fx/aura_${n}`, f)', [], "aura_1"),
    ("a.ts", 'resources.load("fx/hit", this.OnLoad)', [], "hit"),
    ("a.ts", 'resources.loadDir("fx", f)', [], "hit aura_1"),
    ("a.ts", 'bundle.load("aura_big", ParticleAsset, f); remote.load("far/a", ParticleAsset, f)', [], "aura_big"),
    ("a.json", '{"fx": "fx/hit"}', [], "hit"),
    ("a.anim", json.dumps({"value": {"__uuid__": UUID + "2"}}), [], "aura_big"),
    ("a.fire", json.dumps([{"fx": {"__uuid__": "fc8eGiERFCIoMzRERERERA"}}]), [], "hit"),
    ("a.prefab", holding("sparks", UUID + "1"), [], "aura_1"),
    ("a.prefab", holding("sparks", UUID + "9"), [UUID + "9"], ""),
    ("a.scene", holding("_file", UUID + "9"), [], ""),
])
def test_what_a_creator_project_names(creator, name, text, missing, used):
    creator.write(f"assets/{name}", text)
    assert check(creator) == (missing, set(used.split()))


@pytest.mark.parametrize("text", [
    """local level = system.pathForFile("level.json")
       local function hit() return read("fx/hit.json") end
       local function gone()
         local file = io.open(system.pathForFile("fx/gone.json"))
         local save = system.pathForFile("save.json", system.DocumentsDirectory)
         return display.newEmitter(json.decode(file:read("*a")))
       end""",
    """function M:read(name) local path = system.pathForFile("fx/h" .. name .. ".json") kept[name] = parse(path) end
       function M:level() local path = system.pathForFile("level.json") end
       function M:show(name) return display.newEmitter(kept[name]) end
       M:read("it") designer.newEmitter("fx/gone.json") designer.newEmitter("b.json", system.CachesDirectory)""",
    """M.params = function(name, base) local path = system.pathForFile(name, base) return json.decodeFile(path) end
       M.make = function(name, base) local params = M.params(name, base) return display.newEmitter(params) end
       M.make("fx/hit.json") M.make("fx/gone.json")""",
    """display.newEmitter(util.read("fx/hit.json")) display.newEmitter(util.read("fx/gone.json"))
       local options = util.read("options.json") display.newEmitter({maxParticles = options.count})"""])
def test_solar2d(project, text):
    settings = plistlib.loads(plain_plist())
    project.plist("dot.plist").unlink()
    for name in EFFECTS:
        project.write(f"fx/{name}.json", settings)
    project.write("main.lua", text)
    assert check(project) == (["fx/gone.json"], {"hit"})


@pytest.mark.parametrize("piece", ['LOAD(', 'LOAD("a.plist" + ', 'a = a .. a LOAD(a) ', 'if exists(a) then ', '`${',
                                   '"a.plist" .. ', '[=', 'x.y.LOAD(p) p.', 'a += a; LOAD(a); ',
                                   'function f(a) LOAD(a .. "b") f(a) end ', 'a = f(a) display.newEmitter(a) '])
def test_tangled_code_takes_no_long_time(game, piece):
    for name in CPP, LUA, JS:
        write_code(game, name, 'LOAD("fx/gone.plist");\n' + piece * 1000)
    assert check(game)[0].count("fx/gone.plist") == 3
