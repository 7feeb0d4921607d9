import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM, PHONE, QUIET
from tests.browser.table_phones import Phone
from tests.faults.services import PATIENCE, wait_for
from werewolf.table.context import TableContext
from werewolf.table.models import Guest, Table
from werewolf.table.stages import HEARTBEAT

NAMES = ["Anna", "Bert", "Cas", "Dina", "Eef", "Finn", "Świętosław", "Hans"]


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a slow machine dusk would be over before the host could end it."""
    for dusk in ("FIRST_DUSK_SECONDS", "DUSK_SECONDS"):
        monkeypatch.setattr(f"game_core.rulesets.table.night.{dusk}", 600)
    expect.set_options(timeout=PATIENCE * 1000)
    yield
    expect.set_options(timeout=5_000)


def hurry():
    """Moves the stored deadline and not the clock, against which the phones have set their own."""
    Table.objects.update(deadline=timezone.now() + HEARTBEAT, revision=F("revision") + 1)


def until(phone, condition):
    """Waits through the page, since Playwright hands over a page's events only while it is being called."""
    wait_for(lambda: condition() or phone.page.wait_for_timeout(1), f"{phone.name}'s phone")


def step():
    return TableContext(Table.objects.get()).game.state.step.id


def test_eight_phones_seat_themselves_and_play_to_a_winner(new_page, live_site, check_page, monkeypatch):
    # A longer hush leaves time to move a howl that a slow machine has dropped.
    monkeypatch.setattr("game_core.rulesets.table.settings.LONGEST_SOUND_SECONDS", 10)
    phones = [Phone(new_page(), name) for name in NAMES]
    host = phones[0]
    code = host.open_table(live_site)
    host.page.get_by_role("link", name="The table's settings").tap()
    host.page.wait_for_url("**/settings/")
    check_page(host.page)
    for field, value in {
        "trace_chance": 100,
        "second_trace_chance": 0,
        "longest_delay": 5,
        "pack_seconds": 300,
    }.items():
        host.page.locator(f"#id_{field}").fill(str(value))
    host.page.get_by_label("the vote").fill("300")
    host.press("Save the settings")
    for phone in phones[1:]:
        phone.join(live_site, code)
    for phone in phones:
        phone.sit_down()
        phone.check_sound()

    expect(phones[2].circle()).to_have_text(NAMES[2:] + NAMES[:2])
    me, left, right = (phones[2].chair(name).bounding_box() for name in ("Cas", "Dina", "Bert"))
    assert left["x"] < me["x"] < right["x"]
    assert me["y"] > left["y"]
    check_page(host.page)
    until(host, lambda: Guest.objects.filter(can_play_sound=True).count() == 8)
    requests = []
    for phone in phones:
        phone.page.on("request", lambda request: requests.append(request.url))

    host.press("Deal the roles")
    roles = {phone: phone.read_card().split("\n")[0] for phone in phones}
    wolves = [phone for phone in phones if roles[phone] == "Werewolf"]
    seer = next(phone for phone in phones if roles[phone] == "Seer")
    prey = [phone for phone in phones if roles[phone] == "Villager" and phone is not host]
    assert len(wolves) == 2
    check_page(host.page)

    living = list(phones)
    for night, (victim, wolf) in enumerate(zip(prey, wolves, strict=False), 1):
        host.press("Start the night")
        for phone in living:
            phone.choose(victim.name if phone in wolves else wolf.name)
        expect(wolves[1].page.get_by_text(f"{victim.name} ({3 - night})")).to_be_visible()
        check_page(seer.page)
        hurry()
        for phone in phones:
            phone.wait_for("talk")
        living.remove(victim)

        howled = [phone for phone in phones if len(phone.times_of("wolf"))]
        circle = [phone for phone in phones if phone in [*living, victim]]
        assert len(howled) == 1
        assert {circle[(circle.index(howled[0]) + seats) % len(circle)] for seats in (-1, 0, 1)} & set(wolves)
        assert max(len(phone.times_of("yawn")) for phone in phones) == 1
        for phone in phones:
            assert phone.times_of("wind")
            phone.played.clear()

        expect(host.page.get_by_text(f"{victim.name} is dead: Villager.")).to_be_visible()
        assert wolf.name in seer.read_card().split("A wolf: ")[1]
        check_page(seer.page)
        host.press("Vote now")
        for phone in living:
            phone.choose(seer.name if phone in wolves else wolf.name)
        check_page(seer.page)
        hurry()
        living.remove(wolf)
        expect(host.page.get_by_text(f"{wolf.name} hangs: Werewolf.").first).to_be_visible()

    for phone in phones:
        expect(phone.page.get_by_role("heading", name="The village wins")).to_be_visible()
    expect(seer.page.locator(".map .trail-wolf")).to_have_count(2)
    assert max(seer.page.eval_on_selector_all(".map text", "all => all.map(name => name.getBBox().width)")) < 78
    check_page(seer.page)
    assert not [url for url in requests if url.endswith(".wav")]

    host.press("Rematch")
    phones[2].wait_for("dusk")
    expect(phones[2].circle()).to_have_text(NAMES[2:] + NAMES[:2])


@pytest.fixture
def host(new_page, live_site):
    """Alone with seven bots."""
    phone = Phone(new_page(), "Anna")
    phone.open_table(live_site)
    phone.press("Fill up with bots")
    expect(phone.circle()).to_have_count(8)
    return phone


def test_all_phones_yawn_together(host, new_page, live_site):
    """A busy machine plays a yawn late or drops it, so this may take several nights. A wrong clock spoils them all."""
    guest = Phone(new_page(), "Bert")
    guest.join(live_site, Table.objects.get().spaced_code)
    guest.sit_down()
    Table.objects.update(house_rules={"pack_seconds": 5, "shortest_delay": 2, "longest_delay": 2})
    host.check_sound()
    guest.check_sound()
    host.press("Deal the roles")
    for _ in range(6):
        host.press("Start the night")
        host.wait_for("talk")
        guest.wait_for("talk")
        yawns = [phone.times_of("yawn") for phone in (host, guest)]
        assert all(len(times) <= 1 for times in yawns)
        if all(yawns) and abs(yawns[0][0] - yawns[1][0]) < 250:  # The benchmark measures it finely.
            return
        host.played.clear()
        guest.played.clear()
        host.page.locator("[value=stop]").dispatch_event("click")
        host.press("Rematch")
    pytest.fail(f"They never yawned together; the last night: {yawns}")


def test_the_address_to_type_stands_on_one_line(host):
    Table.objects.update(site_address="http://192.168.178.123:8000")
    host.page.reload()
    lines = host.page.locator(".invitation .hint").evaluate("""hint => {
        const address = new Range();
        address.selectNodeContents(hint.firstChild);
        address.setStart(hint.firstChild, hint.textContent.indexOf("192.168"));
        return address.getClientRects().length;
    }""")
    assert lines == 1


def test_the_host_drags_a_player_to_another_place(host):
    host.chair("Ada").hover()
    host.page.mouse.down()
    host.chair("Cleo").hover(force=True)
    host.page.mouse.up()
    expect(host.circle()).to_have_text(["Anna", "Bo", "Cleo", "Ada", "Dirk", "Ewa", "Fritz", "Greta"])


def test_in_a_game_a_name_moves_only_once_the_host_has_asked_to_change_the_seats(host, check_page):
    host.page.get_by_role("button", name="Deal the roles").dblclick()
    host.wait_for("dusk")
    host.press("A minute more")
    expect(host.chair("Ada")).to_have_css("touch-action", "auto")
    host.press("Change the seats")
    expect(host.chair("Ada")).to_have_css("touch-action", "none")
    check_page(host.page)
    host.chair("Ada").drag_to(host.chair("Bo"))
    host.press("The circle is right")
    expect(host.page.get_by_text("The seats have changed")).to_be_visible()
    expect(host.circle().nth(1)).to_have_text("Bo")


def test_the_refusal_of_a_double_taps_second_half_is_shown_only_if_the_first_failed_too(host):
    shown = host.page.evaluate("""async () => {
        const { Outbox } = await import(new URL("outbox.js", document.querySelector("script[src]").src));
        return ["done", "refused"].map(first => {
            const outbox = new Outbox();
            outbox.add("rematch");
            outbox.add("rematch");
            outbox.settle({type: first, number: 1});
            return outbox.settle({type: "refused", number: 2, text: "No."});
        });
    }""")
    assert shown == [None, "No."]


def test_a_phone_that_lies_face_up_is_reminded_once_there_is_nothing_to_tap(host):
    def turn(beta):
        host.page.evaluate(
            f"dispatchEvent(new DeviceOrientationEvent('deviceorientation', {{beta: {beta}, gamma: 0}}))"
        )

    reminder = host.page.get_by_text("Lay your phone face down")
    Table.objects.update(house_rules={"longest_delay": 60, "pack_seconds": 300})
    host.press("Deal the roles")
    host.press("Start the night")
    host.wait_for("night")
    turn(0)
    expect(reminder).to_be_hidden()
    hurry()
    expect(reminder).to_be_visible()
    turn(175)
    expect(reminder).to_be_hidden()


def test_a_removed_guest_reads_why_and_one_who_leaves_goes_home(host, new_page):
    guest = Phone(new_page(), "Bert")
    guest.page.goto(host.page.url)
    guest.page.get_by_label("Your name").fill("Bert")
    guest.press("Take a seat")
    host.page.get_by_text("At the table").tap()
    host.page.get_by_label("Remove Bert").tap()
    host.page.locator("[value^=send_away]", has_text="Bert").tap()
    expect(guest.page.get_by_text("the host has removed you")).to_be_visible()
    host.page.get_by_text("Leave the table").tap()
    host.press("Yes, give up my seat")
    expect(host.page.get_by_role("heading", name="Play round a table")).to_be_visible()


def test_twenty_names_fit_without_touching(host, check_page):
    for count in range(9, 21):
        host.press("Add a bot")
        expect(host.circle()).to_have_count(count)
        boxes = host.page.eval_on_selector_all(
            ".chair", "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        for index, one in enumerate(boxes):
            for other in boxes[:index]:
                assert abs(one["x"] - other["x"]) >= one["width"] or abs(one["y"] - other["y"]) >= one["height"]
    check_page(host.page)


def test_a_phone_that_reloads_at_night_is_back_in_its_seat_and_silent_until_it_is_tapped(host):
    Table.objects.update(house_rules={"pack_seconds": 300})
    host.check_sound()
    host.press("Deal the roles")
    host.press("Start the night")
    host.wait_for("night")
    until(host, lambda: Guest.objects.get(name="Anna").can_play_sound)
    host.page.reload()
    expect(host.page.locator("#asleep")).to_be_visible()
    until(host, lambda: not Guest.objects.get(name="Anna").can_play_sound)
    host.page.locator("#asleep").tap()
    until(host, lambda: Guest.objects.get(name="Anna").can_play_sound)
    expect(host.page.locator("#asleep")).to_be_hidden()
    expect(host.page.locator(".chair.mine")).to_contain_text("Anna")


def test_a_late_sound_is_dropped_and_a_cut_line_comes_back(new_page, live_site):
    phone, lines = Phone(new_page(), "Anna"), []

    def relay(line):
        lines.append((line, line.connect_to_server()))

    phone.page.route_web_socket("**/socket/*", relay)
    phone.open_table(live_site)
    phone.check_sound()
    until(phone, lambda: Guest.objects.get().can_play_sound)
    now = timezone.now().timestamp() * 1000
    for sound, at in (("wolf", now - 2000), ("owl", now + 3000), ("owl", now + 3200), ("clink", now + 3500)):
        lines[0][0].send(f'{{"type": "sound", "id": "{sound}", "sound": "{sound}", "at": {at}}}')
    until(phone, lambda: phone.times_of("clink"))
    assert [name for name, _ in phone.played] == ["owl", "clink"]

    lines[0][1].close()
    until(phone, lambda: len(lines) == 2)
    expect(phone.page.locator("#offline")).to_be_hidden()
    phone.sit_down()


def test_a_sample_tapped_before_the_sounds_have_come_plays_when_they_do(new_page, live_site):
    phone, held = Phone(new_page(), "Anna"), []
    phone.page.route("**/wolf*.wav", lambda route: held.append(route))
    phone.open_table(live_site)
    phone.press("Howl")
    until(phone, lambda: held)
    expect(phone.button("I heard it")).to_be_hidden()
    held[0].continue_()
    phone.press("I heard it")
    until(phone, lambda: Guest.objects.get().can_play_sound)


def test_a_phone_without_javascript_can_host_and_play(new_page, live_site):
    phone = Phone(new_page(java_script_enabled=False), "Anna")
    phone.open_table(live_site)
    Table.objects.update(house_rules={"pack_seconds": 300})
    for button in ("Fill up with bots", "Deal the roles", "Start the night"):
        phone.press(button)
    phone.page.locator("button.chair:enabled").first.tap()
    expect(phone.page.locator(".chair[aria-pressed=true]")).to_have_count(1)
    assert step() == "pack"


def test_it_all_works_on_plain_http_where_there_is_no_wake_lock(browser, live_site, settings):
    """127.0.0.1 counts as secure, so this browser knows the site by another name."""
    settings.ALLOWED_HOSTS = ["*"]
    rule = "--host-resolver-rules=MAP living-room.test 127.0.0.1"
    with browser.browser_type.launch(executable_path=CHROMIUM, args=[*QUIET, rule, "--no-proxy-server"]) as at_home:
        phone, errors = Phone(at_home.new_context(**PHONE).new_page(), "Anna"), []
        phone.page.on("pageerror", lambda error: errors.append(error))
        phone.open_table(live_site.replace("127.0.0.1", "living-room.test"))
        phone.check_sound()
        until(phone, lambda: Guest.objects.get().can_play_sound)
        assert not phone.page.evaluate("isSecureContext")
        expect(phone.page.locator(".keep-awake")).to_have_js_property("paused", False)
        assert not errors


def test_a_change_of_audio_output_is_reported(new_page, live_site):
    phone = Phone(new_page(), "Anna")
    phone.page.add_init_script("window.outputs = []; navigator.mediaDevices.enumerateDevices = async () => outputs")
    phone.open_table(live_site)
    for button in ("Fill up with bots", "Deal the roles"):
        phone.press(button)
    phone.wait_for("dusk")
    phone.page.evaluate("""() => {
        outputs = [{kind: "audiooutput", deviceId: "earbuds"}];
        navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
    }""")
    until(phone, lambda: Guest.objects.get(name="Anna").output_changes == [1])


def test_a_double_tap_on_take_a_seat_takes_one_seat(host, new_page):
    page = new_page()
    page.goto(host.page.url)
    page.get_by_label("Your name").fill("Bert")
    sent = page.evaluate("""() => {
        const tap = () => new SubmitEvent("submit", {cancelable: true});
        return [tap(), tap()].map(event => document.querySelector("main form").dispatchEvent(event));
    }""")
    assert sent == [True, False]


def test_the_second_half_of_a_double_tap_does_not_press_the_button_that_has_just_appeared(host):
    host.page.get_by_text("At the table").tap()
    sent = host.page.evaluate("""() => {
        const sent = [], button = document.querySelector("[value='lock on']");
        document.addEventListener("submit", event => sent.push(event.submitter.value));
        for (const [command, clientX] of [["lock on", 50], ["lock on", 52], ["lock off", 54], ["suggest", 150]]) {
            button.value = command;
            button.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, clientX}));
        }
        return sent;
    }""")
    assert sent == ["lock on", "lock on", "suggest"]
