"""`fcb learn`."""

from typing import Annotated

import typer

from fcbtool.cli.options import LangOption


def _complete(incomplete: str) -> list[str]:
    from fcbtool.learn.lessons import lessons

    return [lesson.name for lesson in lessons() if lesson.name.startswith(incomplete)]


def learn(
    lesson: Annotated[
        list[str] | None,
        typer.Argument(metavar="LESSON", help="Where to start, by number or name.", autocompletion=_complete),
    ] = None,
    only_list: Annotated[bool, typer.Option("--list", help="Only list the lessons.")] = False,
    lang: LangOption = None,
) -> None:
    """Learn the game in short lessons, each a position that you play."""
    from fcbtool.cli.learn.classroom import Classroom

    room = Classroom()
    room.list_lessons() if only_list else room.run(" ".join(lesson or ()))
