"""Times crowd-kit's Dawid-Skene. Runs in an environment of its own: claims as JSON in, answers and seconds out."""

import json
import sys
from importlib import import_module
from time import process_time

RUNS = 3


def main() -> None:
    pandas, aggregation = import_module("pandas"), import_module("crowdkit.aggregation")
    results = []
    for claims in json.load(sys.stdin):
        frame, times = pandas.DataFrame(claims, columns=["worker", "task", "label"]), list[float]()
        while len(times) < RUNS and sum(times) < 2:
            start = process_time()
            answers = aggregation.DawidSkene().fit_predict(frame)
            times.append(process_time() - start)
        majority = aggregation.MajorityVote().fit_predict(frame)
        results.append({"seconds": min(times), "dawid_skene": answers.to_dict(), "majority": majority.to_dict()})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
