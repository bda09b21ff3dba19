"""Finding words that the browser has broken across lines."""

BROKEN = """elements => elements.flatMap(element => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
    for (let text; (text = texts.nextNode()); )
        for (const {0: word, index} of text.data.matchAll(/\\S+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) found.push(word);
        }
    return found;
})"""


def broken_words(locator):
    locator.first.wait_for()
    return locator.evaluate_all(BROKEN)
