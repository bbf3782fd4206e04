"""A product of small matrices for the kernels. BLAS would start threads, and the compiler alone finds no such loop."""

from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 16 if binding.get_host_cpu_features().get("avx512f") else 8
ROWS, COLUMNS = 4, 2 * _LANES
"""Of a tile, whose sums fill eight registers."""


def _tile(_: Any, a: Any, b: Any, c: Any, row: Any, column: Any, first: Any, depth: Any) -> Any:
    """`c[row:][:ROWS, column:][:, :COLUMNS] = a[row:][:ROWS, :depth] @ b[:depth, first + column :][:, :COLUMNS]`

    All three are contiguous float32, and no bound is checked.
    """

    def build(context: Any, code: Any, signature: Any, given: Any) -> None:
        a, b, c = (context.make_array(kind)(context, code, one) for kind, one in zip(signature.args, given[:3]))
        (row, column, first, depth), vector = given[3:], ir.VectorType(ir.FloatType(), _LANES)
        lanes, zero = ir.Constant(ir.VectorType(ir.IntType(32), _LANES), None), ir.Constant(vector, None)

        def at(array: Any, down: Any, across: Any) -> Any:
            return code.gep(array.data, [code.add(code.mul(down, code.extract_value(array.shape, 1)), across)])

        def halves(array: Any, down: Any, across: Any) -> list[Any]:
            return [
                code.bitcast(at(array, down, code.add(across, row.type(n))), vector.as_pointer()) for n in (0, _LANES)
            ]

        rows = [code.add(row, row.type(n)) for n in range(ROWS)]
        sums = [[cgutils.alloca_once_value(code, zero) for _ in range(2)] for _ in rows]
        with cgutils.for_range(code, depth) as loop:
            theirs = [code.load(half, align=4) for half in halves(b, loop.index, code.add(first, column))]
            for down, own in zip(rows, sums):
                one = code.insert_element(zero, code.load(at(a, down, loop.index)), ir.IntType(32)(0))
                spread = code.shuffle_vector(one, zero, lanes)
                for total, half in zip(own, theirs):
                    product = code.fmul(spread, half, flags=["contract"])
                    code.store(code.fadd(code.load(total), product, flags=["contract"]), total)
        for down, own in zip(rows, sums):
            for total, half in zip(own, halves(c, down, column)):
                code.store(code.load(total), half, align=4)

    return types.void(a, b, c, *[types.intp] * 4), build


tile: Any = intrinsic(_tile)
