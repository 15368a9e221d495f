"""The list of steps and waves, the scrubber, and the links between waves."""

from driver import DOOR, PRESSES, bottom_of
from selenium.webdriver import Keys


def test_each_step_is_a_row_with_its_waves_inside(page):
    (page.folder / "more.steps").write_text("emit @Right.state 1  # Both are down.")
    page.open_text(DOOR, "emit @Left.state 1\ninclude more.steps\nexpect @Door::open 1\nwait 1")
    steps = [
        "start-up",
        "emit @Left.state 1",
        "emit @Right.state 1",
        "expect @Door::open 1",
        "wait 1",
    ]
    assert page.rows() == steps
    assert page.texts("#rows small") == ["1 wave", "1 wave", "2 waves", "✓", ""]

    page.click(page.row("emit @Right.state 1"))
    waves = ['@Right.state emits "1"', '@Bell.out emits "1"']
    assert page.rows() == steps[:3] + waves + steps[3:]
    assert page.texts("#cause small") == ["more.steps:1"]
    assert page.texts("#events li") == ['@Door::open <- "1"', '@Bell::in <- "1"']
    assert page.values_of("Bell") == ['in"1"', 'out"1"']
    page.click(page.one("#rows .current .toggle"))
    assert page.rows() == steps

    page.press(Keys.ARROW_DOWN)
    assert (page.current(), page.all(".lit")) == ("expect @Door::open 1", [])
    page.press(Keys.ARROW_UP, Keys.ARROW_UP)
    assert (page.current(), page.values_of("Door")) == ("emit @Left.state 1", [])


def test_a_step_tells_of_its_failure_and_what_it_printed(page):
    page.open_text(DOOR, "expect @Door::open 1\nwhy @Door::open", status=1)
    assert page.texts("#rows li.failed") == ["expect @Door::open 1failed"]
    page.press(Keys.ARROW_DOWN)
    assert page.texts(".message")[0].startswith("error: ")
    page.press(Keys.ARROW_DOWN)
    assert page.texts(".message")[0] == "@Door::open has never received anything:"


def test_outputs_that_emit_together_are_one_wave(page):
    page.open_text(DOOR, "emit @Left.state 1, @Right.state 5\nsend @Bell::in 2")
    page.press(Keys.ARROW_RIGHT)
    together = '@Left.state emits "1", @Right.state emits "5"'
    assert page.rows(".wave") == [together, '@Bell.out emits "1"']
    assert len(page.texts(".line.lit")) == 5
    page.press(Keys.END)
    assert page.rows(".wave") == ['@Bell::in <- "2"', '@Bell.out emits "2"']


def test_each_alarm_is_one_wave_with_what_it_emits(page):
    timers = '<timer name="A"/><timer name="B"/><door name="Door"/>'
    script = "<script>@Door::open <- @A.running or @B.running</script>"
    page.open_text(timers + script, "send @A::start 1\nsend @B::start 1\nwait 1")
    page.press(Keys.END)
    assert page.texts("#rows .wave") == ["the time of @A is up1 s", "the time of @B is up1 s"]


def test_start_up_is_one_wave_with_its_catch_ups(page):
    parts = '<memory name="A" value="1"/><memory name="B" value="2"/><sign name="Sum"/>'
    page.open_text(parts + "<script>@Sum::text <- @A.value + @B.value</script>", "")
    assert page.texts("#rows li") == ["start-up1 wave"]
    assert page.texts("#events .delivery") == ['@Sum::text <- "3"']


def test_a_delay_from_the_start_up_belongs_to_the_step_that_waits(page):
    page.open_text('<sign name="Sign"/><script>@Sign::text <- delay("late", 1)</script>', "wait 2")
    assert page.values_of("Sign") == []
    page.press(Keys.ARROW_DOWN)
    assert (page.current(), page.values_of("Sign")) == ("wait 2", ['text"late"'])


def test_the_catch_ups_of_a_slice_are_folded(page):
    page.open_sample("dungeon")
    assert page.rows()[:2] == ["start-up", 'emit @"Hall/Zone".entered @P1']
    page.click(page.row("start-up"))
    assert page.rows(".run") == ["7 catch-ups"]
    assert not any("new links" in title for title in page.rows())


def test_ticks_are_folded_and_can_all_be_reached(page):
    page.open_sample("guard")
    page.press(Keys.ARROW_RIGHT)
    assert page.current() == "120 × the time of @Patrol is up"
    assert page.texts("#events li") == ['@Guard::x <- "2" last of 120']
    page.press(Keys.ARROW_RIGHT)
    assert page.current() == "@Approach.entered emits @Player"

    page.press(Keys.ARROW_LEFT)
    page.click(page.one("#rows .run .toggle"))
    page.run("arguments[0].scrollTop = 1e6", page.one("#timeline"))
    page.wait_until(lambda: page.rows()[-1] == 'expect @Talk.active ""')
    assert bottom_of(page.all("#rows li")[-1]) <= bottom_of(page.one("#timeline"))
    page.run("arguments[0].scrollTop = 22 * 180", page.one("#timeline"))
    page.wait_until(lambda: '@Guard.position emits "1,0,0", @Guard.x emits "1"' in page.rows())


def test_a_long_list_of_events_says_how_many_more_there_are(page):
    pipes = "\n".join(f"@Sign::line{n} <- @A.b" for n in range(320))
    page.open_text(f'<a name="A"/><sign name="Sign"/><script>{pipes}</script>', "emit @A.b")
    page.press(Keys.END)
    assert page.texts("#events .more") == ["21 more…"]
    page.one("#events .more").click()
    assert page.texts("#events > *")[-1] == '@Sign::line319 <- "1"'


def test_scrubbing_and_playing(page):
    page.open_text(DOOR, PRESSES)
    page.one("#scrubber").click()
    assert page.texts("#position") == ["wave 3 of 5 · 0 s"]
    page.one("#play").click()
    page.wait_until(lambda: page.current() == '@Left.state emits ""')


def test_dragging_the_scrubber_only_goes_forwards(page):
    page.resize(800, 600)
    page.open_sample("guard")
    scrubber = page.one("#scrubber")
    page.run(
        """const scrubber = arguments[0];
        window.seen = [];
        scrubber.addEventListener("input", () =>
          seen.push([scrubber.valueAsNumber, scrubber.getBoundingClientRect().width]));""",
        scrubber,
    )
    drag = page.mouse().move_to_element_with_offset(scrubber, -190, 0).click_and_hold()
    for pixels in [1, 1, 1, 60] * 6:
        drag.move_by_offset(pixels, 0)
    drag.release().perform()
    waves, widths = zip(*page.run("return seen"), strict=True)
    assert len(waves) > 20
    assert list(waves) == sorted(waves)
    assert len(set(widths)) == 1
    assert page.run(
        "return arguments[0].scrollWidth <= arguments[0].clientWidth", page.one("#position")
    )


def test_a_double_click_stays_on_what_was_clicked(page):
    page.open_sample("elevator")
    page.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN)
    for title in [
        '@Lift.state emits "moving"',
        'emit @"Floor2/Call".pressed',
        '@Floor2.wanted emits "1"',
    ]:
        top = page.row(title).rect["y"]
        page.double_click(page.row(title))
        assert (page.current(), page.row(title).rect["y"]) == (title, top)
    page.double_click(page.one("#cause .link"))
    assert page.current() == '@"Floor2/Want".value emits "1"'


def test_a_wave_leads_to_its_cause_and_back(page):
    parts = '<button name="B"/><timer name="Fuse" duration="2"/>'
    page.open_text(parts + "<script>@Fuse::start <- @B.pressed</script>", "emit @B.pressed\nwait 3")
    page.go_to("the time of @Fuse is up")
    page.click(page.one("#cause .link"))
    assert page.current() == '@B.pressed emits "1"'
    assert page.texts("#events .current") == ["@Fuse waits until 2 s"]
    assert page.texts("#cause .link") == ["emit @B.pressed"]
    page.click(page.with_text("#effects .link", "the time of @Fuse is up"))
    assert page.current() == "the time of @Fuse is up"


def test_a_component_leads_to_its_waves(page):
    page.open_sample("guard")
    page.click(page.card("Audio"))
    assert page.texts("#its-waves") == ["1 wave"]
    page.one("#its-next").click()
    assert page.facts() == {"::play": '"chains"'}
    assert not page.one("#its-next").is_enabled()

    page.click(page.card("Approach"))
    page.one("#its-waves").click()
    assert page.rows() == ["emit @Approach.entered @Player", "@Approach.entered emits @Player"] * 3
    page.press(Keys.ARROW_LEFT)
    assert page.all("#rows li").index(page.one("#rows .current")) == 3
    page.one("#filter").click()
    assert "expect @Patrol.state Talking" in page.rows()


def test_the_waves_of_an_instance_include_those_of_its_parts(page):
    page.open_sample("elevator")
    page.find("Floor2")
    page.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN)
    page.one("#its-next").click()
    assert page.current() == '@"Floor2/Call".pressed emits "1"'
