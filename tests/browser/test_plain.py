"""The report on a server that forbids its script."""

import pytest
from page import ODD_NAME
from selenium.webdriver.common.by import By

JENKINS = "sandbox; default-src 'none'; img-src 'self'; style-src 'self'"
WITHOUT_SANDBOX = JENKINS.removeprefix("sandbox; ")  # Here, <noscript> stays hidden.


@pytest.mark.parametrize("policy", [JENKINS, WITHOUT_SANDBOX])
def test_groups_causes_and_pictures_can_be_read_without_script(page, project, serve, policy):
    page.file, requests = serve(project / "gridcast-results", policy)
    page.open()
    page.screenshot("plain")
    text = page.find("body").text
    assert "899: fov changed from 66 to 60" in text
    assert f"{ODD_NAME} (golden, actual, difference)" in text
    page.until(lambda: page.find("img").get_property("naturalWidth") == 64)
    assert len(requests) < 40

    group = page.find("h2 + p + p + details")
    group.find_element(By.TAG_NAME, "summary").click()
    last = group.find_element(By.CSS_SELECTOR, "li:last-child")
    assert last.text.startswith("view.0898")
    assert "cause: fov changed from 66 to 60" in last.text
    last.find_element(By.LINK_TEXT, "difference").click()
    page.until(lambda: "/view.0898.diff.png" in requests)


def test_broken_cases_and_orphans_can_be_read_without_script(page, mixed_results, serve):
    page.file, _ = serve(mixed_results, JENKINS)
    page.open()
    assert "typo scenes/typo.json" in page.text("body")
    assert "1: without a case List gone.png" in page.text("body")
