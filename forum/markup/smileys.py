"""Replaces smileys and :shortcodes: with Unicode emoji."""

import re

_FACES = {
    "🙂": ":) :-) :smile: :slight_smile:",
    "😉": ";) ;-) :wink:",
    "😃": ":D :-D :grin: :biggrin: :mrgreen:",
    "🙁": ":( :-( :sad: :frown:",
    "😢": ":'( :cry:",
    "😛": ":P :-P :p :-p :razz: :tongue:",
    "😮": ":O :-O :o :-o :eek: :open_mouth:",
    "😕": ":/ :-/ :? :-? :confused:",
    "😐": ":| :-| :neutral:",
    "😎": "8-) B-) :cool: :sunglasses:",
    "😠": ">:( :mad: :angry:",
    "❤️": "<3 :heart: :love:",
}
_SHORTCODES = """
    lol😆 joy😂 rofl🤣 sob😭 shock😳 oops😳 blush😊 roll🙄 rolleyes🙄 evil👿 twisted😈 devil😈 angel😇 innocent😇
    think🤔 thinking🤔 scream😱 sleep😴 sleeping😴 zzz💤 shush🤫 shrug🤷 facepalm🤦 sweat_smile😅 smirk😏 eyes👀
    +1👍 -1👎 thumbsup👍 thumbsdown👎 clap👏 wave👋 pray🙏 tada🎉 party🥳 fire🔥 popcorn🍿 beer🍺 coffee☕ idea💡
    question❓ check✅ x❌ star⭐ sun🌞 moon🌙 full_moon🌕 wolf🐺 sheep🐑 skull💀 ghost👻 knife🔪 gun🔫 bow🏹
    crystal_ball🔮 witch🧙 wizard🧙 cupid💘 broken_heart💔 mag🔍 trophy🏆 crown👑
"""
_EMOJI = {typed: emoji for emoji, spellings in _FACES.items() for typed in spellings.split()} | {
    f":{entry[:-1]}:": entry[-1] for entry in _SHORTCODES.split()
}
# Only what stands by itself: "Stem:Daan", "20:30:59" and "Lena<3" stay as they are.
_SMILEY = re.compile(
    r"(?<!\w):[a-z_+1-]{1,16}:(?!\w)|(?<!\S)(?:{})(?![^\s.,!?])".replace(
        "{}", "|".join(re.escape(typed) for typed in _EMOJI if not typed.endswith(":"))
    )
)


def with_emoji(text: str) -> str:
    return _SMILEY.sub(lambda found: _EMOJI.get(found[0], found[0]), text)
