"""HTML pages, from the Jinja2 templates in a package's `templates/` folder. Each extends `page.html`."""

from functools import cache
from typing import TYPE_CHECKING

from gamespec.presentation.phrases import Phrases

if TYPE_CHECKING:
    from jinja2 import Environment


def render_page(package: str, template: str, lang: str, /, **values: object) -> str:
    """Every value is escaped, unless the template marks it `safe`. A template words its own texts with `say`."""
    phrases = Phrases(lang)
    wording = {"say": phrases.say, "say_in": phrases.say_in, "say_count": phrases.say_count}
    return _environment(package).get_template(template).render(lang=lang, **wording, **values)


@cache
def _environment(package: str) -> "Environment":
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined  # slow to import
    from markupsafe import Markup

    loader = ChoiceLoader([PackageLoader(package), PackageLoader(__package__)])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    # Unlike `include`, this does not take the braces of a style sheet or a script for Jinja's.
    environment.filters["asset"] = lambda name: Markup(loader.get_source(environment, name)[0])
    return environment
