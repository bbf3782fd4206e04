"""The BUAP paper's classifiers: support vector machines, their stack and their vote."""

from dataclasses import dataclass, replace

import numpy as np

from ..files.archives import Arrays
from .labels import BACKWARD, BIDIRECTIONAL, FORWARD, LABELS, NO_ENTAILMENT
from .learners import Rows, constant_arrays, held_out, linear_arrays, linear_scores, nested, part, softmax
from .ngrams import DIFFERENCES, DISTANCES, INTERSECTIONS
from .trees import export_tree, tree_counts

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


@dataclass(frozen=True)
class Svm:
    """A linear machine, one class against the rest, on the first `width` features scaled to 0..1."""

    width: int
    classes: int = len(LABELS)

    def fit(self, rows: Rows) -> Arrays:
        from sklearn.svm import LinearSVC

        rows = replace(rows, features=rows.features[:, : self.width])
        if len(set(rows.labels)) == 1:
            return constant_arrays(rows, self.classes)
        shift, scale = rows.features.min(axis=0), np.maximum(np.ptp(rows.features, axis=0), 1e-3)
        model = LinearSVC(dual=False)  # pyright: ignore[reportArgumentType]
        model.fit((rows.features - shift) / scale, rows.labels, rows.weights / rows.weights.mean())
        fitted = linear_arrays(model, shift, scale, self.classes)
        # One temperature turns margins into probabilities, and leaves the machine's answer the likeliest.
        scores, own = linear_scores(fitted, rows.features), (np.arange(len(rows.labels)), rows.labels)
        best = max(np.geomspace(0.5, 8, 17), key=lambda t: rows.weights @ np.log(softmax(t * scores)[own] + 1e-9))
        return {name: array * best for name, array in fitted.items()}

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        return softmax(linear_scores(fitted, features[:, : self.width]))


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
        tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=1 + len(answers) // 20, random_state=0)
        tree.fit(answers, rows.labels, rows.weights)
        return self._fit_members(rows) | nested(tree=export_tree(tree, len(LABELS)))

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        counts = tree_counts(part(fitted, "tree"), self.answers(fitted, features)) + 0.5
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
