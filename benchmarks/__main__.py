"""`python -m benchmarks [TOPIC...]` prints the figures of docs/performance.md. Run it on an idle machine."""

import sys
from importlib import import_module
from pathlib import Path


def main() -> None:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    topics = [path.stem for path in modules if "\ndef measure(" in path.read_text(encoding="utf-8")]
    if unknown := set(sys.argv[1:]) - set(topics):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. There are: {', '.join(topics)}.")
    for topic in sys.argv[1:] or topics:
        print(f"\n{topic}")
        for row in import_module(f"benchmarks.{topic}").measure():
            bounds = [
                f"{sign} {bound:g}" for sign, bound in (("≥", row.at_least), ("≤", row.at_most)) if bound is not None
            ]
            verdict = f"{'ok' if row.holds else 'MISSED'} ({', '.join(bounds)})" if bounds else ""
            print(f"  {row.name:<62}{row.value:>9.2f} {row.unit:<3} {verdict:<16} {row.detail}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
