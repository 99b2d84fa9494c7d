"""Text from a user's file stays text when GitHub's Markdown parser reads the summary."""
import html
import re
import subprocess


def test_markup_in_names_stays_text(project):
    name = "`` <img src=x> [a](b) www.example.com | **c** ~~d~~ `"
    project.plist(f"{name}.plist", textureFileName=name)
    summary = project.run("validate", ".", "--format", "markdown", status=1).stdout
    extensions = [word for extension in ("table", "autolink", "strikethrough") for word in ("-e", extension)]
    page = subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=summary, capture_output=True, text=True,
                          check=True).stdout
    assert set(re.findall(r"<(\w+)", page)) == {"h2", "h3", "p", "ul", "li", "strong", "code", "br"}
    assert html.unescape(page).count(name) >= 2
