"""Text from a user's file stays text when GitHub's Markdown parser reads a summary or a comment."""
import html
import re
import subprocess
import urllib.parse

import pytest

NAME = "`` <img src=x> [a](b) www.example.com | **c** ~~d~~ `"


def rendered(markdown):
    extensions = [word for extension in ("table", "autolink", "strikethrough") for word in ("-e", extension)]
    return subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=markdown, capture_output=True, text=True,
                          check=True).stdout


def test_markup_in_names_stays_text(project):
    project.plist(f"{NAME}.plist", textureFileName=NAME)
    page = rendered(project.run("validate", ".", "--format", "markdown", status=1).stdout)
    assert set(re.findall(r"<(\w+)", page)) == {"h2", "h3", "p", "ul", "li", "strong", "code", "br"}
    assert html.unescape(page).count(NAME) >= 2


@pytest.mark.parametrize("name", [NAME, '" @team #1 :+1: "`x`"<b>" $x$ &amp; a@b.c', '"`"`"*a*_b_\\'])
def test_markup_stays_text_in_a_comment(project, name):
    def effect(size, texture, *others):
        emitter = {"id": name, "maxParticles": 9, "rate": 5, "life": 1, "size": size, "texture": texture}
        return {"version": 2, "emitters": [emitter, *({**emitter, "id": other} for other in others)]}

    project.write(f"a/{NAME}.fx.json", effect(8, "plain", "kept"))
    project.write(f"b/{NAME}.fx.json", effect(30, name, "kept", f"{name}2"))
    project.write("a/broken.fx.json", effect(8, "plain"))
    project.write("b/broken.fx.json", effect(name, "plain"))
    words = ["diff-frames", "a", "b", "--format", "markdown", "--animations", "[gifs] (1)"]
    page = rendered(project.run(*words, status=1).stdout)
    assert set(re.findall(r"<(\w+)", page)) == {"h2", "p", "ul", "li", "strong", "code", "br", "img"}
    (source,) = re.findall(r'<img src="(.*?)"', page)
    assert (project.root / urllib.parse.unquote(source)).is_file() and NAME in html.unescape(page)
    # The services themselves make mentions, references, emoji and formulas of what stands outside code.
    assert not re.search(r"[@#$]|:\S+:", re.sub(r"<code>.*?</code>|<[^>]*>", "", page))
