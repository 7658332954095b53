"""The tutor's panel on one pair, in real JupyterLab."""

from playwright.sync_api import expect


def test_the_probabilities_follow_the_band_the_pair_and_the_table(notebook):
    tutor = notebook.show("t = ct.Tutor(ct.example('demsar2006'), alpha=0.1)\nt")
    tutor.get_by_role("button", name="How large, how sure?").click()
    panel = tutor.get_by_role("region", name="How large, how sure?")
    panel.get_by_label("Its rival").select_option(label="C4.5")
    expect(panel).to_contain_text("minus C4.5 is")
    panel.get_by_label("The method in question").select_option(label="C4.5+m")
    expect(panel).to_contain_text("C4.5+m minus C4.5 is typically 0.013")
    expect(panel).to_contain_text("any one of these 10")
    panel.get_by_label("Too small to matter: ±").press_sequentially("0.01")
    expect(panel).to_contain_text("the probability is 67.")
    assert notebook.accessibility_faults(tutor) == []
    panel.get_by_label("Band slider").press("End")
    expect(panel).to_contain_text("The two are practically equivalent.")
    tutor.get_by_label("wine, C4.5+m", exact=True).fill("0.5")
    expect(panel).to_contain_text("beats C4.5 on 9 of 14")
