"""Pictures that are drawn ahead are the ones that would have been drawn on demand."""

import asyncio
import gc

import pytest

from course_utils import model
from course_utils.explore import ahead, chips, digits, explorer
from course_utils.explore.odds import OddsExplorer
from course_utils.explore.regularization import LAMS, RegularizationExplorer


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(ahead, "IDLE_SECONDS", 0.001)
    monkeypatch.setattr(ahead, "GAP_SECONDS", 0.001)
    monkeypatch.setattr(explorer, "REST_SECONDS", 0.001)


def look(shown):
    return bytes(shown.image.value), shown.readout.value


async def all_pages(book, stops=LAMS):
    async with asyncio.timeout(60):
        while len(book._pages) < len(stops):
            await asyncio.sleep(0.01)


CHANGES = {
    "nothing": lambda shown: None,
    "degree": lambda shown: setattr(shown.controls["degree"], "value", 8),
    "set": lambda shown: shown.set(rows=20),  # separable at λ = 0
    "click": lambda shown: shown.click(1.2, 1.2),
    "sample": lambda shown: shown.new_sample(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_page_is_the_picture_drawn_on_demand(change, monkeypatch):
    async def lesson():
        book, plain = RegularizationExplorer(), RegularizationExplorer()
        plain.draw_ahead("lam", [])
        await all_pages(book)
        for shown in book, plain:
            CHANGES[change](shown)
            shown.controls["lam"].value = 0.1
        assert look(book) == look(plain)

        await all_pages(book)
        with monkeypatch.context() as patch:
            patch.setattr(book, "frame", lambda: pytest.fail("A page was drawn again."))
            for lam in 0.0, LAMS[-1], 0.01:
                book.controls["lam"].value = lam
                assert look(book) == look(plain.set(lam=lam))
        quick = look(book)
        await asyncio.sleep(0.05)
        assert look(book) == look(plain) != quick

    asyncio.run(lesson())


def test_every_page_of_the_digits_is_the_picture_drawn_on_demand(monkeypatch):
    async def lesson():
        book = digits.DigitsExplorer()
        await all_pages(book, digits.LAMS)
        plain = digits.DigitsExplorer()
        monkeypatch.setattr(book, "frame", lambda: pytest.fail("A page was drawn again."))
        for lam in digits.LAMS:
            book.controls["lam"].value = lam
            assert look(book) == look(plain.set(lam=lam))

    asyncio.run(lesson())


def test_drawing_ahead_leaves_the_shown_picture_alone():
    async def lesson():
        book = RegularizationExplorer()
        first, still = look(book), book._repr_mimebundle_()[0]["image/jpeg"]
        await all_pages(book)
        assert look(book) == first and book["lam"] == 1
        assert book._repr_mimebundle_()[0]["image/jpeg"] == still

    asyncio.run(lesson())


def test_a_learners_code_does_not_run_in_idle_time():
    calls = []

    def cost(*arguments):
        calls.append(arguments)
        return model.cost(*arguments)

    async def lesson():
        RegularizationExplorer(cost)
        before = len(calls)
        await asyncio.sleep(0.1)
        assert len(calls) == before > 0

    asyncio.run(lesson())


def test_the_other_sliders_find_their_fits_ready_and_show_the_same():
    moves = [("degree", 8), ("rows", 20), ("noise", 2.75), ("noise", 0.0)]

    def looks(shown):
        for name, value in moves:
            yield look(shown.set(**{name: value}))
            shown.reset()

    async def lesson():
        book = RegularizationExplorer()
        on_demand = list(looks(book))
        chips.fit_across_lams.cache_clear()
        async with asyncio.timeout(60):
            while chips.fit_across_lams.cache_info().currsize < 8 + 29 + 13 - 2:
                await asyncio.sleep(0.01)
        misses = chips.fit_across_lams.cache_info().misses
        assert list(looks(book)) == on_demand
        assert chips.fit_across_lams.cache_info().misses == misses

    asyncio.run(lesson())


def test_fitting_ahead_passes_over_a_sample_of_one_class():
    accepted = chips.Sample().chips[1].nonzero()[0]
    sample = chips.Sample(removed=frozenset(accepted.tolist()))
    chips.fit_ahead(sample, 2)
    with pytest.raises(ValueError, match="one class"):
        chips.fit_across_lams(sample, 2)


@pytest.mark.parametrize("due", [False, True])
def test_a_full_garbage_collection_that_is_nearly_due_runs_in_idle_time(due):
    def full_collections():
        return gc.get_stats()[2]["collections"]

    async def lesson():
        gc.collect()
        for _ in range(due * gc.get_threshold()[2]):
            gc.collect(1)
        before = full_collections()
        OddsExplorer()
        assert full_collections() == before
        await asyncio.sleep(0.5)
        assert full_collections() == before + due

    gc.disable()  # so that the only collections are those asked for
    try:
        asyncio.run(lesson())
    finally:
        gc.enable()
