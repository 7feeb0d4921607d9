import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from werewolf.accounts.models import User
from werewolf.accounts.names import clean_name, look_alike, look_alike_keys


@pytest.mark.parametrize(
    "name",
    [
        "Zoë de Zeeuw",
        "'t Molentje",
        "Käpt'n Keks",
        "J.K._Wolf",
        "Łucja Żółć",
        "Anne-Marie",
        "Вовк",
        "Sprookjesverteller",
    ],
)
def test_names_as_people_have_them_are_fine(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  Käpt’n \u00a0Keks ", "Käpt'n Keks"), ("Zoe\u0308", "Zoë"), ("An\u200bna\u202e", "Anna"), ("Ａｎｎａ", "Anna")],
)
def test_what_a_phone_does_to_a_name_is_undone(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "name",
    [
        *["a][b", "a'b\"c", "„Wolf“", "a@b", "<b>", "(Anna)", "{x}", "［b］", "a\0b", "a\ud800", "Z\u0351\u036balgo"],
        *["", "\u3164", "...", "12", "ᎪᏞᎬ", "x" * 31, "x" * 1_000_000],
        *["Narrator", "De Verteller", "Erzaehler", "der_erzähler", "VerteIIer 2", "Nаrrator", "Former member 4810"],
        *["Oud-lid 4810", "Ex-Mitglied 4810", "Konto usunięte 4810", "Były członek 4810"],
    ],
    ids=lambda name: ascii(name[:20]),
)
def test_a_name_that_breaks_quotes_or_poses_as_the_site_is_refused(name):
    with pytest.raises(ValidationError):
        clean_name(name)


@pytest.mark.parametrize("language", ["en", "nl", "de", "pl"])
def test_the_name_that_games_give_their_narrator_is_refused(language):
    with translation.override(language), pytest.raises(ValidationError):
        clean_name(translation.gettext("Narrator"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Anna", "ANNA"),
        ("Iris", "iris"),
        ("Zoë de Zeeuw", "zoe_de.zeeuw"),
        ("Łukasz", "Lukasz"),
        ("Søren", "Soren"),
        ("Strauß", "STRAUSS"),
        ("İpek", "ipek"),
        ("Anna", "An\u200dna"),
        ("Anna", "Аnnа"),
        ("Hans", "Ηans"),
        ("Nina", "Νina"),
        ("coco", "сосо"),
        ("Иван", "иван"),
        ("Anna", "ᴀɴɴᴀ"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "Al1ce"),
        ("Ilse", "llse"),
        ("Wolf", "W0lf"),
    ],
)
def test_these_look_alike(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Wolkje12", "Wolkje34"), ("Ilse", "Lise"), ("Kai", "Kal"), ("Anna", "Anne"), ("Иван", "Олег")]
)
def test_these_do_not(one, other):
    assert not look_alike(one, other)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(max_codepoint=0x2FFF) | st.sampled_from("한ßǆ a"), max_size=6))
def test_an_accepted_name_is_stable_and_its_keys_fit_their_columns(typed):
    try:
        name = clean_name(typed)
    except ValidationError:
        return
    assert clean_name(name) == name
    room = User._meta.get_field("name_shape").max_length / User._meta.get_field("username").max_length
    assert all(0 < len(key) <= room * len(name) for key in look_alike_keys(name))
