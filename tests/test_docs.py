import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("hostkeys/*.md")])


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [each.name for each in ROOT.glob("docs/*.md") if f"docs/{each.name}" not in readme] == []


@pytest.mark.parametrize(("page", "words"), [("manual.md", 2500), ("operating.md", 1600)])
def test_the_pages_that_are_read_whole_stay_short(page, words):
    assert len((ROOT / "docs" / page).read_text().split()) <= words
