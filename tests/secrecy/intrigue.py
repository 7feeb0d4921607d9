"""What goes on behind the viewers' backs in the busy twin, whatever the ruleset."""

from contextlib import contextmanager, suppress

from forum import actions as forum
from forum.actions import editing, profile, reading
from forum.actions.reactions import react
from forum.actions.starting import start_conversation
from forum.markup import quote
from forum.models import Post
from forum.policy import NotAllowed
from moderation import cards, reports
from moderation.sanctions import Kind, Penalty
from tests.play import member
from tests.secrecy.twin import DEAD, SECRET, STAFF, picture
from tests.secrecy.undoing import undone
from werewolf.accounts.actions import change_settings
from werewolf.games import notebook
from werewolf.games.dealing import starting
from werewolf.games.signup import signups
from werewolf.games.threads import rooms
from werewolf.planning import plans
from werewolf.practice.starting import start_practice
from werewolf.rulebook.stories import endings


def before_the_start(twin, plotter):
    if not twin.is_busy:
        return
    game, user = twin.game, twin.users[plotter]
    starting.confirm_role(twin.player(plotter))
    signups.note_rules_read(game, user)
    notebook.write_notes(game, user, {None: ("", SECRET), 1: ("suspect", SECRET)})
    reading.keep_draft(user, game.thread, SECRET)
    reading.follow(user, game.thread)
    reading.mark_read(user, game.signup_thread, 2)
    plans.save_setup(member("Leader"), SECRET, game)
    twin.hidden["setup_id"]["the leader's"] = member("Leader").saved_setups.get().pk
    twin.hidden["game_id"]["a practice game"] = start_practice(user, "one-night", "seer").pk


def plot(twin, plotter, thread):
    """Talk about the viewers in a thread that is closed to them, and all that can follow from it."""
    if twin.is_busy:
        post = talk(twin, plotter, thread)
        if viewers_post := twin.shared["post_id"].get("a viewer's"):
            reports.report_post(twin.users[plotter], Post.objects.get(pk=viewers_post), f"A claim: {SECRET}")
        report_a_conversation(twin, plotter)
        _report_and_judge(twin, plotter, post)


def talk(twin, plotter, thread):
    user, villager = twin.users[plotter], twin.viewers[0]
    drawing = profile.upload_picture(user, picture(), thread)
    public = Post.objects.get(pk=twin.shared["post_id"]["opening story"])
    mentions = " ".join(f"@{name}" for name in twin.viewers)
    text = f"{quote('Narrator', public.pk, 'Once')} {SECRET} wolf {mentions} [img]{drawing.get_absolute_url()}[/img]"
    post = twin.reply(plotter, thread, text)
    if thread != twin.player(plotter).thread:
        editing.edit(user, post, f"{text} Edited.")
    if viewers_post := twin.shared["post_id"].get("a viewer's"):
        twin.reply(plotter, thread, quote(villager, viewers_post, "Not me!"))
    reading.set_bookmark(user, public, marked=True)
    twin.write(plotter, f"Sorry, I was ill. {SECRET}")
    twin.hidden["post_id"]["plotting"], twin.hidden["picture_id"]["plotting"] = post.pk, drawing.pk
    twin.hidden["message_id"]["an excuse"] = twin.player(plotter).unresolved_messages.last().pk
    _write_ahead(twin)
    return post


def report_a_conversation(twin, plotter):
    """A player gives his role away to an outsider, who reports it without marking it as a secret."""
    confidant = twin.confidant
    text = f"I am {plotter}, and a wolf. {SECRET}"
    thread = start_conversation(twin.users[plotter], [forum.own_persona(confidant)], SECRET, text)
    react(confidant, thread.posts.get(), "👀")
    twin.hidden["report_id"]["a conversation"] = reports.report_post(confidant, thread.posts.get(), SECRET).pk


def sealed_reports(twin, plotter):
    """Staff who do not play may know that sealed reports wait: not how many, by whom, or what they say."""
    post = twin.reply(plotter, twin.player(plotter).thread, twin.either("Hello", f"Rude {SECRET}"))
    twin.own[STAFF]["report_id"]["sealed"] = reports.report_post(member("Leader"), post, twin.either("Odd", SECRET)).pk
    with twin.unseen():
        if twin.is_busy:
            reports.report_post(twin.users[plotter], post, f"One more {SECRET}")


def tell_from_the_grave(twin, wolf, old_post):
    """A dead player who sees the roles tries every way to write where the living read."""
    user, text = twin.users[DEAD], f"{wolf} is the wolf"
    for attempt in (
        lambda: profile.set_signature(user, text),
        lambda: change_settings(user, name=text, language="en", time_zone="UTC"),
        lambda: editing.edit(user, old_post, text),
        lambda: forum.reply(user, twin.game.thread, text),
        lambda: react(user, old_post, "👎"),
        lambda: start_conversation(user, [forum.own_persona(twin.users[twin.viewers[0]])], "Psst", text),
    ):
        with suppress(NotAllowed):
            attempt()


def _report_and_judge(twin, plotter, post):
    """A moderator who does not play opens the game's secrets, hides a post and gives sealed cards."""
    leader, judge = member("Leader"), twin.judge
    twin.hidden["report_id"]["waiting"] = reports.report_post(leader, post, SECRET).pk
    report = reports.report_post(leader, twin.reply(plotter, post.thread, f"Rude {SECRET}"), SECRET)
    reports.open_secrets(judge, report)
    penalties = [Penalty(Kind.HIDDEN_POST, SECRET, None), Penalty(Kind.RED_CARD, SECRET, None, 1, "", twin.id)]
    reports.close_report(judge, report, "upheld", SECRET, penalties)
    twin.hidden["report_id"]["judged"] = report.pk
    twin.hidden["sanction_id"]["a hidden post"] = report.sanctions.get(kind=Kind.HIDDEN_POST).pk
    sealed = cards.give_red_card(twin.users[twin.viewers[0]], SECRET, given_by=judge, sealed_by=twin.id)
    twin.hidden["sanction_id"]["a viewer's sealed card"] = sealed.pk
    rooms.watch(twin.id, twin.spectator)
    forum.reply(twin.spectator, twin.room("spectators"), f"{SECRET} @{twin.viewers[0]}")


def _write_ahead(twin):
    """An ending that these twins never reach, with a picture that is still the leader's alone."""
    drawing = profile.upload_picture(member("Leader"), picture(), None)
    twin.desk.writes(
        f"{SECRET} [img]{drawing.get_absolute_url()}[/img]", outcome=next(iter(endings(twin.context.rulebook)))
    )
    assert twin.game.stories.exists()
    twin.hidden["picture_id"]["for a story"] = drawing.pk


@contextmanager
def talk_of_the_dead(twin):
    """It is taken back afterwards, since the dead viewer must find the same graveyard in both twins."""
    with undone():
        if twin.is_busy and twin.player(DEAD).stage == "gone":
            post = twin.reply(DEAD, twin.room("graveyard"), f"{SECRET} wolf @{twin.viewers[0]}")
            twin.hidden["post_id"]["of the dead"] = post.pk
        yield
        twin.hidden["post_id"].pop("of the dead", None)
