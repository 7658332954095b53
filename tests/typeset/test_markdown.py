import random
import string
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from cdtutor.formulas.expression import equal
from cdtutor.formulas.textbook import CHI2
from cdtutor.typeset.blocks import Formula, Heading, Paragraph, Tabular
from cdtutor.typeset.markdown import to_markdown
from tests.draw.gallery import MARKUP

OPENINGS = ["1. a", "2) b", "- c", "+ d", "---", "# e", "> f", "[g]: h", "```", "i\\", "&amp;"]


class Page(HTMLParser):
    """The tags and the pieces of text that some Markdown turns into."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts += [data] * bool(data.strip())


def random_text(seed):
    return "".join(random.Random(seed).choices(string.punctuation + "ab1", k=1 + seed % 9))


@pytest.mark.parametrize("texts", [MARKUP, OPENINGS, list(map(random_text, range(400)))])
def test_users_text_stays_text_in_every_block(texts):
    for text in texts:
        blocks = [Heading(text), Paragraph(text), Tabular(text, [text, "x"], [["y", text]])]
        page = Page(to_markdown(blocks))
        assert page.texts == [text, text, text, text, "x", "y", text]
        assert " ".join(page.tags) == "h3 p p table thead tr th th tbody tr td td"


def test_only_formulas_have_bare_dollar_signs():
    assert (
        to_markdown([Formula.of(equal(CHI2, 1), label="$a$")])
        == "\\$a\\$:\n\n$$\n\\chi^2 = 1\n$$\n\n"
    )
