"""The BUAP paper's classifiers: support vector machines, their stack and their vote."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ...files.archives import Arrays, nested, part
from ...runtime.trees import export_tree, tree_counts
from ..labels import BACKWARD, BIDIRECTIONAL, FORWARD, LABELS, NO_ENTAILMENT
from ..odds import softmax
from .learners import ABSENT, Rows, held_out, linear_scores

DIFFERENCES, INTERSECTIONS, DISTANCES = 34, 17, 5
BINARY_CLASSES = (
    (BACKWARD,),
    (BIDIRECTIONAL,),
    (FORWARD,),
    (NO_ENTAILMENT,),
    (BACKWARD, BIDIRECTIONAL),
    (BACKWARD, FORWARD),
    (BACKWARD, NO_ENTAILMENT),
    (BIDIRECTIONAL, NO_ENTAILMENT),
    (FORWARD, BIDIRECTIONAL),
    (FORWARD, NO_ENTAILMENT),
)
"""Table 1: the labels that each binary classifier tells from the others."""
_INNER_FOLDS = 5
_C = 0.01  # chosen on the folds of benchmarks/indexes.py
_TEMPERATURES = np.geomspace(0.2, 3, 17)
_MOST_LEAVES, _LEAF_PRIOR = 20, 0.5


def _scores(fitted: Arrays, features: np.ndarray) -> np.ndarray:
    """Each class's margins against the others, none counting for more than a full vote."""
    return linear_scores(fitted, features).clip(-1, 1) @ fitted["votes"] + fitted["absent"]


@dataclass(frozen=True)
class Svm:
    """A linear machine for each two classes, on the first `width` features, standardised."""

    width: int
    classes: int = len(LABELS)

    def fit(self, rows: Rows) -> Arrays:
        from sklearn.svm import SVC

        features, seen = rows.features[:, : self.width], np.unique(rows.labels)
        shift, scale = features.mean(axis=0), features.std(axis=0) + 1e-3
        duels = list(combinations(seen, 2))
        slopes, offsets, votes = np.zeros((len(duels), self.width)), np.zeros(len(duels)), np.eye(self.classes)
        if duels:
            model = SVC(kernel="linear", C=_C).fit(
                (features - shift) / scale, rows.labels, rows.weights / rows.weights.mean()
            )
            sign = -1 if len(duels) == 1 else 1  # with two classes alone, a positive margin means the second
            slopes, offsets = sign * np.asarray(model.coef_) / scale, sign * model.intercept_
        fitted = {
            "weights": slopes.T,
            "bias": offsets - slopes @ shift,
            "votes": np.array([votes[a] - votes[b] for a, b in duels]).reshape(-1, self.classes),
            "absent": np.where(np.isin(range(self.classes), seen), 0, ABSENT),
        }
        # One temperature turns the votes into probabilities, and leaves the machine's answer the likeliest.
        scores, own = _scores(fitted, features), (np.arange(len(features)), rows.labels)
        best = max(_TEMPERATURES, key=lambda t: rows.weights @ np.log(softmax(t * scores)[own] + 1e-9))
        return fitted | {"votes": fitted["votes"] * best}

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        return softmax(_scores(fitted, features[:, : self.width]))


APPROACH_1 = Svm(DIFFERENCES)
APPROACH_2 = Svm(DIFFERENCES + INTERSECTIONS)
APPROACH_4 = Svm(DIFFERENCES + INTERSECTIONS + DISTANCES)


class Stack:
    """Approach 3: a decision tree on the answers of the ten binary classifiers and of approach 2."""

    _binary = Svm(DIFFERENCES, classes=2)

    def _fit_members(self, rows: Rows) -> Arrays:
        binary = {
            f"binary{number}": self._binary.fit(replace(rows, labels=np.isin(rows.labels, labels).astype(int)))
            for number, labels in enumerate(BINARY_CLASSES)
        }
        return nested(**binary, four=APPROACH_2.fit(rows))

    def answers(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        """Ten columns of yes or no, then approach 2's label as four more."""
        binary = [
            self._binary.predict(part(fitted, f"binary{number}"), features).argmax(axis=1)
            for number in range(len(BINARY_CLASSES))
        ]
        label = APPROACH_2.predict(part(fitted, "four"), features).argmax(axis=1)
        return np.column_stack([*binary, np.eye(len(LABELS))[label]])

    def fit(self, rows: Rows) -> Arrays:
        from sklearn.tree import DecisionTreeClassifier

        answers = np.empty((len(rows.labels), len(BINARY_CLASSES) + len(LABELS)))
        for test in held_out(rows.groups, _INNER_FOLDS):
            members = self._fit_members(rows if test.all() else rows.take(~test))
            answers[test] = self.answers(members, rows.features[test])
        tree = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=1 + len(answers) // _MOST_LEAVES, random_state=0
        )
        tree.fit(answers, rows.labels, rows.weights)
        return self._fit_members(rows) | nested(tree=export_tree(tree, len(LABELS)))

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        counts = tree_counts(part(fitted, "tree"), self.answers(fitted, features)) + _LEAF_PRIOR
        return counts / counts.sum(axis=1, keepdims=True)


APPROACH_3 = Stack()


def vote(members: np.ndarray) -> np.ndarray:
    """From four members' probabilities (member, row, label): the mean of those who chose the winning label."""
    choices = members.argmax(axis=2)
    votes = np.eye(len(LABELS))[choices].sum(axis=0)
    winners = np.where(votes.max(axis=1) >= 3, votes.argmax(axis=1), choices[3])
    agreed = (choices == winners)[:, :, None]
    return (members * agreed).sum(axis=0) / agreed.sum(axis=0)


class Vote:
    """Approach 5: three of the other four agree, or else approach 4 decides."""

    _members = (("first", APPROACH_1), ("second", APPROACH_2), ("third", APPROACH_3), ("fourth", APPROACH_4))

    def fit(self, rows: Rows) -> Arrays:
        return nested(**{name: member.fit(rows) for name, member in self._members})

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        return vote(np.array([member.predict(part(fitted, name), features) for name, member in self._members]))
