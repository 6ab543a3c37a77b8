"""The vector steps of GENIE3's split search, in which each lane holds one candidate regulator.

A sample is one 32-bit key in each lane: its rank in that regulator, then its centred response, then its
count in the bootstrap. Sorting the keys therefore carries along all that the search needs, without a gather.
The code is generic LLVM, which each CPU turns into its own vector instructions.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_ASKED = numba.config.CPU_FEATURES  # type: ignore[attr-defined]
LANES = 16 if "+avx512f" in (binding.get_host_cpu_features().flatten() if _ASKED is None else _ASKED) else 8
"""As many keys as a register of the CPU that numba compiles for holds. The results are the same."""
BLOCK = 8
"""Samples sorted in registers at once."""
COUNT_BITS = 4
ROUNDING = 7
"""Gains that differ only in these bits tie."""
RANK_LANES = 16
SPAN = 3 * RANK_LANES
"""Candidates whose bare ranks are compared at once."""

_INT = ir.IntType(32)
_INTS, _FLOATS = ir.VectorType(_INT, LANES), ir.VectorType(ir.FloatType(), LANES)
_RANKS = ir.VectorType(ir.IntType(16), RANK_LANES)


def merging_network(first: int, size: int, step: int = 1) -> Iterator[tuple[int, int]]:
    """Batcher's comparisons that merge the two sorted halves of `size` places, a power of two."""
    if 2 * step >= size:
        yield first, first + step
        return
    yield from merging_network(first, size, 2 * step)
    yield from merging_network(first + step, size, 2 * step)
    yield from ((place, place + step) for place in range(first + step, first + size - step, 2 * step))


def sorting_network(first: int, size: int) -> Iterator[tuple[int, int]]:
    """Batcher's comparisons that sort `size` places. It starts with those that sort the first half."""
    if size > 1:
        yield from sorting_network(first, size // 2)
        yield from sorting_network(first + size // 2, size // 2)
        yield from merging_network(first, size)


class _Lanes:
    """An LLVM builder's vector operations."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def at(self, array: Any, *index: Any) -> Any:
        """The address of an element of a C-ordered array; missing indices are zero."""
        build, offset = self.builder, cgutils.intp_t(0)
        for axis, length in enumerate(cgutils.unpack_tuple(build, array.shape)):
            offset = build.add(
                build.mul(offset, length), index[axis] if axis < len(index) else offset.type(0)
            )
        return build.gep(array.data, [offset])

    def rows(self, keys: Any, group: Any, row: Any, count: int) -> list[Any]:
        first = self.builder.bitcast(self.at(keys, group, row), _INTS.as_pointer())
        return [self.builder.gep(first, [_INT(step)]) for step in range(count)]

    def spread(self, value: Any) -> Any:
        if isinstance(value, int):
            return ir.Constant(_INTS, [value] * LANES)
        narrow = value if value.type == _INT else self.builder.trunc(value, _INT)
        single = self.builder.insert_element(ir.Constant(_INTS, None), narrow, _INT(0))
        return self.builder.shuffle_vector(single, single, self.spread(0))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        name = f"llvm.{name}.v{values[0].type.count}{values[0].type.element}"
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), values)

    def ranks_of(self, ranks: Any, members: Any, place: Any, window: Any) -> Any:
        """The address of a member's rank in the window's first regulator."""
        build = self.builder
        sample = build.lshr(build.trunc(build.load(self.at(members, place)), _INT), _INT(COUNT_BITS))
        return self.at(ranks, build.zext(sample, place.type), window)

    def sort_into(self, places: list[Any], keys: list[Any], network: Iterator[tuple[int, int]]) -> None:
        for low, high in network:
            pair = keys[low], keys[high]
            keys[low], keys[high] = self.call("umin", _INTS, *pair), self.call("umax", _INTS, *pair)
        for key, place in zip(keys, places, strict=True):
            self.builder.store(key, place, align=4)


def _vector_step(emit: Callable[..., Any], result: Any = types.none) -> Any:
    """A function for kernels to call, with one tuple of arrays and integers, whose code `emit` writes."""

    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value)
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.intp)
            for kind, value in zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
        ]
        returned = emit(_Lanes(builder), *arguments)
        return context.get_dummy_value() if returned is None else returned

    return intrinsic(lambda _, arguments: (result(arguments), generate))


def _block_sorter(size: int) -> Any:
    def emit(
        lanes: _Lanes, keys: Any, groups: Any, row: Any, ranks: Any, window: Any, rank_shift: Any, *node: Any
    ) -> None:
        """Make and sort the keys of `size` samples, from `row` on, for the regulators from `window` on."""
        build, (members, first, payloads) = lanes.builder, node
        stored = ir.VectorType(ir.IntType(16), LANES)
        sources, low_bits, shift = [], [], lanes.spread(rank_shift)
        for step in range(size):
            place = build.add(row, row.type(step))
            source = lanes.ranks_of(ranks, members, build.add(first, place), window)
            sources.append(build.bitcast(source, stored.as_pointer()))
            low_bits.append(lanes.spread(build.load(lanes.at(payloads, place))))
        with cgutils.for_range(build, groups) as group:
            ranked = [build.load(build.gep(source, [group.index]), align=2) for source in sources]
            made = [
                build.or_(build.shl(build.zext(rank, _INTS), shift), low)
                for rank, low in zip(ranked, low_bits, strict=True)
            ]
            lanes.sort_into(lanes.rows(keys, group.index, row, size), made, sorting_network(0, size))

    return _vector_step(emit)


def _merge_blocks(lanes: _Lanes, keys: Any, groups: Any, low_row: Any, high_row: Any) -> None:
    """Leave the smaller half of two sorted blocks in one and the larger half in the other, both sorted."""
    with cgutils.for_range(lanes.builder, groups) as group:
        places = lanes.rows(keys, group.index, low_row, BLOCK) + lanes.rows(
            keys, group.index, high_row, BLOCK
        )
        loaded = [lanes.builder.load(place, align=4) for place in places]
        lanes.sort_into(places, loaded, merging_network(0, 2 * BLOCK))


def _scan(lanes: _Lanes, keys: Any, gains: Any, groups: Any, size: Any, draws: Any, rank_shift: Any) -> None:
    """Write the gain of the cut after each sorted key, and in the last key's place the best of them."""
    build, spread, zero = lanes.builder, lanes.spread, size.type(0)
    rank_bits = build.sub(spread(32), spread(rank_shift))
    below_rank = build.lshr(spread(-1), rank_bits)
    all_draws, cuts = build.sitofp(spread(draws), _FLOATS), build.sub(size, size.type(1))
    with cgutils.for_range(build, groups) as group:
        (first, second), (out,) = (
            lanes.rows(keys, group.index, zero, 2),
            lanes.rows(gains, group.index, zero, 1),
        )
        state = [cgutils.alloca_once_value(build, spread(0)) for _ in range(3)]
        with cgutils.for_range(build, cuts) as row:
            total, count, best = (build.load(part) for part in state)
            key, following = (build.load(build.gep(top, [row.index]), align=4) for top in (first, second))
            response = build.ashr(build.shl(key, rank_bits), build.add(rank_bits, spread(COUNT_BITS)))
            total = build.add(total, response)
            count = build.add(count, build.and_(key, spread(2**COUNT_BITS - 1)))
            tied = build.icmp_unsigned("==", build.or_(key, below_rank), build.or_(following, below_rank))
            left_sum = build.sitofp(build.select(tied, spread(0), total), _FLOATS)
            left = build.sitofp(count, _FLOATS)
            gain = build.fdiv(build.fmul(left_sum, left_sum), build.fmul(left, build.fsub(all_draws, left)))
            # Positive floats order as their bits do.
            gain = build.bitcast(gain, _INTS)
            build.store(gain, build.gep(out, [row.index]), align=4)
            for value, part in zip((total, count, lanes.call("smax", _INTS, gain, best)), state, strict=True):
                build.store(value, part)
        build.store(build.load(state[2]), build.gep(out, [cuts]), align=4)


def _best_candidate(lanes: _Lanes, gains: Any, groups: Any, row: Any, width: Any, barred: Any) -> Any:
    """The first candidate with the highest gain in a row, or -1 if none gains.

    Only the first `width` compete, without the one numbered `barred`.
    """
    build, spread = lanes.builder, lanes.spread
    leaders = [cgutils.alloca_once_value(build, spread(start)) for start in (ROUNDING, -1)]
    with cgutils.for_range(build, groups) as group:
        lane = ir.Constant(_INTS, list(range(LANES)))
        candidate = build.add(lane, spread(build.mul(group.index, row.type(LANES))))
        score = build.or_(build.load(lanes.rows(gains, group.index, row, 1)[0], align=4), spread(ROUNDING))
        competes = build.and_(
            build.icmp_signed("<", candidate, spread(width)),
            build.icmp_signed("!=", candidate, spread(barred)),
        )
        leads = build.and_(competes, build.icmp_signed(">", score, build.load(leaders[0])))
        for value, part in zip((score, candidate), leaders, strict=True):
            build.store(build.select(leads, value, build.load(part)), part)
    score, candidate = (build.load(part) for part in leaders)
    wins = build.icmp_signed("==", score, spread(lanes.call("vector.reduce.smax", _INT, score)))
    return lanes.call("vector.reduce.umin", _INT, build.select(wins, candidate, spread(-1)))


def _separating(
    lanes: _Lanes, ranks: Any, window: Any, members: Any, first: Any, middle: Any, end: Any, steps: Any
) -> Any:
    """A bit for each of SPAN candidates: does it rank the members before `middle` apart from the rest?

    `steps` is at least the size of either side. The last member of a shorter side is read again.
    """
    build, one = lanes.builder, first.type(1)
    starts = {"umin": ir.Constant(_RANKS, [-1] * RANK_LANES), "umax": ir.Constant(_RANKS, None)}
    parts = range(SPAN // RANK_LANES)
    extremes = {
        (side, part, name): cgutils.alloca_once_value(build, start)
        for side in range(2)
        for part in parts
        for name, start in starts.items()
    }
    with cgutils.for_range(build, steps) as step:
        for side, (start, stop) in enumerate([(first, middle), (middle, end)]):
            place, last = build.add(start, step.index), build.sub(stop, one)
            place = build.select(build.icmp_signed("<", place, last), place, last)
            source = build.bitcast(lanes.ranks_of(ranks, members, place, window), _RANKS.as_pointer())
            for part in parts:
                ranked = build.load(build.gep(source, [_INT(part)]), align=2)
                for name in starts:
                    held = extremes[side, part, name]
                    build.store(lanes.call(name, _RANKS, build.load(held), ranked), held)
    bits = first.type(0)
    for part in parts:
        lows, highs = ([build.load(extremes[side, part, name]) for side in range(2)] for name in starts)
        apart = build.icmp_signed("<", lanes.call("umin", _RANKS, *highs), lanes.call("umax", _RANKS, *lows))
        found = build.zext(build.bitcast(apart, ir.IntType(RANK_LANES)), bits.type)
        bits = build.or_(bits, build.shl(found, bits.type(part * RANK_LANES)))
    return bits


separating = _vector_step(_separating, types.intp)
sort_block, sort_half_block = _block_sorter(BLOCK), _block_sorter(BLOCK // 2)
merge_blocks = _vector_step(_merge_blocks)
scan, best_candidate = _vector_step(_scan), _vector_step(_best_candidate, types.int32)
