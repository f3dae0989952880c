"""The contents button, search and the sliders, by pointer and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

both_ways = pytest.mark.parametrize("keyboard", [False, True], ids=["pointer", "keyboard"])
both_places = pytest.mark.parametrize("disk", [False, True], ids=["served", "disk"])


def operate(page, control, keyboard):
    """Click a control, or reach it with Tab alone and press Enter."""
    if not keyboard:
        return control.click()
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("each => each === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


@both_ways
@both_places
def test_contents_button_on_a_phone(visit, keyboard, disk):
    page = visit("book/intro", "phone", disk=disk)
    link = page.locator(".bd-links a", has_text="Conjugate priors")
    expect(link).not_to_be_in_viewport()
    operate(page, page.locator(".primary-toggle:visible"), keyboard)
    expect(link).to_be_in_viewport()
    operate(page, link, keyboard)
    expect(page.locator("article h1")).to_contain_text("Conjugate priors")


@both_ways
def test_contents_button_on_a_desktop(visit, keyboard):
    page = visit("book/intro")
    link = page.locator(".bd-links a", has_text="Conjugate priors")
    button = page.locator(".primary-toggle:visible")
    expect(link).to_be_in_viewport()
    operate(page, button, keyboard)
    contents = page.locator(".bd-links")  # tabbing through the list scrolls the link out of view
    expect(contents).not_to_be_in_viewport()
    operate(page, button, keyboard)
    expect(contents).to_be_in_viewport()
    operate(page, link, keyboard)
    expect(page.locator("article h1")).to_contain_text("Conjugate priors")


@both_ways
@both_places
def test_search(visit, width, keyboard, disk):
    page = visit("book/intro", width, disk=disk)
    operate(page, page.locator(".search-button__button:visible").first, keyboard)
    expect(page.locator("input[type=search]:focus")).to_be_visible()
    page.keyboard.type("Lomax")
    page.keyboard.press("Enter")
    result = page.locator("#search-results a", has_text="Waiting times").first
    operate(page, result, keyboard)
    expect(page).to_have_url(re.compile("02-exponential-gamma"))
    page.wait_for_load_state()


@both_places
def test_slider(visit, chapter, width, disk):
    page = visit(chapter, width, disk=disk)
    figure = page.locator(".lk-figure", has=page.get_by_role("slider")).first
    slider = figure.get_by_role("slider")

    def state():
        value = figure.locator(".lk-value").inner_text()
        assert slider.get_attribute("aria-valuetext") == value
        assert figure.locator(".lk-frame:visible").get_attribute("data-value") == value
        return value, figure.get_by_role("img").screenshot()

    start, opens_at_the_left = state(), slider.input_value() == "0"
    slider.press("ArrowRight")
    stepped = state()
    end = slider.bounding_box()["width"] - 3 if opens_at_the_left else 3
    slider.click(position={"x": end, "y": 10})
    assert slider.input_value() == (slider.get_attribute("max") if opens_at_the_left else "0")
    assert all(len(set(seen)) == 3 for seen in zip(start, stepped, state(), strict=True))
