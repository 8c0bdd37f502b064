from playwright.sync_api import expect

from helpers import IN_LANGUAGE, phrases


def test_a_language_is_detected_can_be_named_and_a_download_is_offered_first(visit):
    app = visit("?sample=stadtbaeume")
    app.sees("Detected: German")
    expect(app.ranking).to_have_text(phrases(IN_LANGUAGE["de"]))
    app.choose("Language", "English")
    in_english = phrases(IN_LANGUAGE["de"], language="en")
    expect(app.ranking).to_have_text(in_english)
    app.reload()
    app.shows("Language", "English")
    expect(app.ranking).to_have_text(in_english)

    app.choose("Your texts and the samples", "Riego por goteo")
    app.sees("read as Spanish, without a tagger")
    app.sees("Download es_core_news_md (37 MB, GPL-3.0)")
