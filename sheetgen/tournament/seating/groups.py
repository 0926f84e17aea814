"""The arithmetic that designs are built with."""

from collections.abc import Iterator
from itertools import product

Operation = list[list[int]]
"""The result of an operation, by its two operands."""


def cyclic_sums(order: int) -> Operation:
    return [[(a + b) % order for b in range(order)] for a in range(order)]


def ring(order: int) -> tuple[Operation, list[list[int]]]:
    """The sums of a product of finite fields, one for each prime, and some rows of its products.

    The rows are those of multipliers that differ in every field, so that any two differ by a unit.
    """
    sums, products = [[0]], [[0]] * order
    for prime, power in _prime_powers(order):
        field_sums, field_products = _field(prime, power)
        sums = [_paired(row, other) for row in sums for other in field_sums]
        products = [_paired(row, other) for row, other in zip(products, field_products, strict=False)]
    return sums, products


def _paired(first: list[int], second: list[int]) -> list[int]:
    return [a * len(second) + b for a in first for b in second]


def _prime_powers(number: int) -> Iterator[tuple[int, int]]:
    for prime in range(2, number + 1):
        power = 0
        while number % prime == 0:
            number, power = number // prime, power + 1
        if power:
            yield prime, power


def _field(prime: int, power: int) -> tuple[Operation, Operation]:
    """Its elements are polynomials. It is found by trying moduli until the powers of x give them all."""
    elements = list(product(range(prime), repeat=power))
    number = {element: index for index, element in enumerate(elements)}
    units = len(elements) - 1
    for modulus in elements:
        powers = [elements[1]]
        for _ in range(units):
            top, *rest = powers[-1]
            powers.append(tuple((a + top * b) % prime for a, b in zip([*rest, 0], modulus, strict=True)))
        if powers[-1] == powers[0] and len(set(powers)) == units:
            break
    log = {number[element]: exponent for exponent, element in enumerate(powers[:units])}
    sums = [
        [number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in elements]
        for a in elements
    ]
    numbers = range(len(elements))
    return sums, [[a and b and number[powers[(log[a] + log[b]) % units]] for b in numbers] for a in numbers]
