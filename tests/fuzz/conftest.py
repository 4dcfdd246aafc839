import logging
import random
import time
import traceback
from collections import Counter

import pytest


@pytest.fixture
def fuzz(fuzz_scale, caplog):
    """Tries `count` inputs, each made from a seed of its own, and counts what comes of them. `-rP` shows that.

    A long run is not to be wasted on its first fault, so it goes on, and reports one seed for each kind.
    """

    def fuzz(attempt, count):
        outcomes, faults, slowest = Counter(), {}, (0.0, 0)
        for seed in range(count * fuzz_scale):
            start = time.process_time()
            try:
                outcomes.update(attempt(random.Random(seed)))
                logged = [record.exc_info[1] for record in caplog.records if record.exc_info]
            except Exception as problem:
                logged = [problem]
            caplog.clear()
            for problem in logged:
                place = traceback.extract_tb(problem.__traceback__)[-1]
                report = f"Seed {seed}:\n{''.join(traceback.format_exception(problem, limit=-4))[-2_000:]}"
                faults.setdefault((type(problem), place.filename, place.lineno), report)
            slowest = max(slowest, (time.process_time() - start, seed))
        print(dict(outcomes.most_common()), "The slowest seed, {1}, took {0:.2f} s.".format(*slowest))
        if faults:
            pytest.fail("\n".join(faults.values()), pytrace=False)
        return outcomes

    caplog.set_level(logging.ERROR)
    return fuzz
