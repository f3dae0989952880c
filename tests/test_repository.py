import pytest

from lecturekit.repository import address

URL = "https://github.com/some-owner/my.course"


def configured(folder, text, encoding="utf-8"):
    (folder / "_config.yml").write_text(f"title: Économie\n{text}\n", encoding)
    return address(folder)


@pytest.mark.parametrize(
    "typed",
    [
        URL,
        f"{URL}/",
        f"{URL}.git",
        f'" {URL} "',
        "github.com/some-owner/my.course",
        "http://www.GitHub.com/some-owner/my.course",
        "git@github.com:some-owner/my.course.git",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_address_is_read_as_people_copy_it(tmp_path, typed, encoding):
    assert configured(tmp_path, f"repository:\n  url: {typed}", encoding) == URL


@pytest.mark.parametrize(
    "text", ["", "repository:", "repository:\n  url:", 'repository: {url: ""}']
)
def test_no_address_is_invented(tmp_path, text):
    assert configured(tmp_path, text) is None


@pytest.mark.parametrize(
    "typed",
    [
        "lecturekit",
        "https://example.org/some-owner/course",
        "https://github.com/some-owner",
        f"{URL}/tree/main",
        f"{URL}; echo more",
        "https://token@github.com/some-owner/course",
    ],
)
def test_anything_else_is_refused_by_name(tmp_path, typed):
    with pytest.raises(ValueError, match=r"_config\.yml is .* https://github\.com/OWNER/NAME"):
        configured(tmp_path, f"repository:\n  url: {typed}")
