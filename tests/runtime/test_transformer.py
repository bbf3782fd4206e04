import numpy as np
import pytest
from scipy.special import ndtr, softmax

from clte.runtime.networks.loading import transformer
from clte.runtime.networks.matrices import Matrix
from clte.runtime.networks.norms import normalised
from clte.runtime.networks.transformer import NO_DISTANCES, Weights, passes

HEADS, WIDTH, INNER, DISTANCES, EPSILON = 2, 128, 200, 96, 1e-7
SIZES = 1, 3, 32, 33, 70


def layer(seed):
    rng = np.random.default_rng(seed)

    def drawn(*shape, spread=1.0):
        return rng.normal(0, spread, shape).astype(np.float32)

    shapes = {"attention": (3 * WIDTH, WIDTH), "attention.output": (WIDTH, WIDTH)}
    shapes |= {"intermediate": (INNER, WIDTH), "output": (WIDTH, INNER)}
    dense = {
        name: [drawn(*shape, spread=0.06), drawn(shape[0]) / 5, np.full(shape[1], 3)] for name, shape in shapes.items()
    }
    dense["attention"][0][:WIDTH] /= 4
    dense["intermediate"][0] *= 3  # past the range of GELU's polynomial
    norms = {name: [1 + drawn(WIDTH) / 9, drawn(WIDTH) / 9] for name in ("attention.output", "output")}
    return Weights(dense, norms, drawn(HEADS, 2, WIDTH // HEADS, DISTANCES, spread=0.3))


LAYERS = [layer(0), layer(1)]


def plainly(x, buckets):
    for dense, norms, tables in LAYERS:

        def product(rows, name, dense=dense):
            return rows @ dense[name][0].T + dense[name][1]

        q, k, v = product(x, "attention").reshape(len(x), 3, HEADS, -1).transpose(1, 2, 0, 3)
        scores = q @ k.mT
        if buckets.size:
            scores += np.einsum("hid,hdij->hij", q, tables[:, 0][:, :, buckets])
            scores += np.einsum("hjd,hdij->hij", k, tables[:, 1][:, :, buckets])
        mixed = (softmax(scores, -1) @ v).transpose(1, 0, 2).reshape(len(x), -1)
        x = normalised(x + product(mixed, "attention.output"), norms["attention.output"], EPSILON)
        inner = product(x, "intermediate")
        x = normalised(x + product(inner * ndtr(inner), "output"), norms["output"], EPSILON)
    return x


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path))
    (tmp_path / "weights").touch()
    return lambda layers=LAYERS: transformer(tmp_path / "weights", "", lambda: layers, EPSILON)


def inputs(distances):
    rng = np.random.default_rng(2)
    return [rng.normal(size=(n, WIDTH)).astype(np.float32) for n in SIZES], [distances(n, rng) for n in SIZES]


def banded(size, _):
    return (np.subtract.outer(range(size), range(size)) + 50).clip(0, DISTANCES - 1).astype(np.int32)


@pytest.mark.parametrize(
    "distances", [lambda *_: NO_DISTANCES, banded, lambda n, rng: rng.integers(DISTANCES, size=(n, n), dtype=np.int32)]
)
def test_it_agrees_with_plain_arithmetic_and_no_sequence_affects_another(load, distances):
    model, (states, buckets) = load(), inputs(distances)
    for x, own, found in zip(states, buckets, model.run(states, buckets, range(2))):
        assert np.abs(found - plainly(x, own)).mean() < 0.05
        assert (found == model.run(model.run([x], [own], range(1)), [own], range(1, 2))[0]).all()


def test_the_rounded_layers_are_kept_and_made_again_if_damaged(load, tmp_path):
    given = inputs(banded)
    wanted = np.concatenate(load().run(*given, range(2)))
    assert (np.concatenate(load(None).run(*given, range(2))) == wanted).all()
    (kept,) = (tmp_path / "graphs").glob("*.safetensors")
    kept.write_bytes(kept.read_bytes()[:-100])
    assert (np.concatenate(load().run(*given, range(2))) == wanted).all()


def test_every_sequence_is_in_one_pass_and_every_core_has_work():
    sizes = [900, 10, 200, 40, 10, 130, 120]
    found = passes(sizes, 2)
    assert sorted(at for own in found for at in own) == list(range(len(sizes)))
    assert all(len(own) == 1 or sum(sizes[at] for at in own) <= 256 for own in found)
    assert len(passes([10, 10], 2)) == 2 and passes([], 2) == []


def test_a_matrix_of_any_shape_multiplies():
    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=(1, 7, 50)), rng.normal(size=(35, 50)).T
    np.testing.assert_allclose(x @ Matrix(weights), x @ weights, atol=1e-4)
