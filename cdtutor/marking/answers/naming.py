"""Methods' names within an answer."""

from cdtutor.data.names import clean_name, find_method
from cdtutor.errors import InputError, listed, shown
from cdtutor.marking.answers.answer import Unreadable
from cdtutor.procedures.analysis import Analysis


def column(name: object, analysis: Analysis) -> int:
    """Capitals count only where they tell two methods apart."""
    methods = analysis.methods
    if isinstance(name, str) and name in methods:
        return methods.index(name)
    alike = [m for m in methods if m.lower() == clean_name(name).lower()]
    try:
        return find_method(methods, alike[0] if len(alike) == 1 else name)
    except InputError:
        method = analysis.nouns.method
        raise Unreadable(
            f"There is no {method} named {shown(name)}. The {method.many} are "
            f"{listed(map(shown, methods))}."
        ) from None
