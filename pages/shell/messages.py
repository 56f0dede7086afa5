"""What stands above every page: a file's problem, work that is gone, and the last remark."""

from functools import partial

import streamlit as st

from ..components.controls import button
from ..components.reading_options import show_problem
from ..components.session import Session
from ..components.text import say
from ..state.files import HOURS_HELD

TAB_FULL = (
    "This browser tab cannot store your work, so a reload may lose it. "
    "To keep it, open Share and save the setup."
)


def show_messages(session: Session) -> None:
    work = session.work
    for digest, source in work.lost.items():
        say(
            f"Your table {source.title} is gone. It was too large for this tab to keep, and the "
            f"server has restarted, run out of room or waited over {HOURS_HELD} hours. Upload the "
            "same file again, and your edits and settings come back with it.",
            "problem",
        )
        button("Forget that table", partial(work.forget, digest), f"lost-{digest}")
    if work.problem and work.refused:
        with show_problem(work.problem, work.refused, partial(work.offer, work.refused.file)):
            if work.problem.can_open:
                hint = "Then choose another target, or mend the table on the Data page."
                button("Open it anyway", partial(work.take_in, needs_tree=False), help=hint)
            button("Dismiss", work.dismiss, type="tertiary")
    say(TAB_FULL * session.is_tab_full, "caution")
    say(work.remark, "problem")
    session.said = work.remark
    if work.news:
        st.toast(work.news)
        work.news = ""
