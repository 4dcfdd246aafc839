import pytest


@pytest.fixture
def printed(write, call, tmp_path):
    """Prints a spec, which must succeed. What comes back is the call, with the `path` that it wrote."""

    def printed(spec, *flags, to="kit.pdf"):
        done = call("print", write(spec) if "\n" in spec else spec, "-o", to, *flags)
        assert done.status == 0, done.err
        done.path = tmp_path / to
        return done

    return printed


@pytest.fixture
def rules(printed):
    """The rulebook as Markdown, up to the diagram."""

    def rules(spec, *flags):
        text = printed(spec, *flags, to="rules.md").path.read_text(encoding="utf-8")
        return text.partition("~~~~mermaid")[0].replace("\\", "")

    return rules
