import numpy as np
import pandas as pd
import pytest
from patient_data import chain, dense, samples

from pancanet.errors import InputError
from pancanet.patients.dysregnet import dysregnet
from pancanet.patients.lioness import lioness
from pancanet.patients.ssn import ssn


def lioness_of_controls(controls, cases, network):
    return lioness(controls, network)


pytestmark = pytest.mark.parametrize("method", [dysregnet, ssn, lioness_of_controls])
CONTROLS, CASES = samples("n", 20, 0), samples("t", 5, 1, 6)


@pytest.mark.parametrize(
    ("controls", "network", "message"),
    [
        (CONTROLS[:3], chain(), "at least 4 .* got 3"),
        (CONTROLS, chain() + "x", "template has g0x.*expression g0"),
        (CONTROLS, chain()[:0], "template's 0 edges"),
        (CONTROLS, chain().set_axis(["TF", "gene"], axis=1), "regulator and target. It has TF, gene"),
        (CONTROLS.assign(g3="high"), chain(), "not numbers: g3"),
        (CONTROLS.assign(g3=np.inf), chain(), "infinite values of g3"),
        (CONTROLS.rename(columns={"g3": "g4"}), chain(), "twice: g4"),
        (CONTROLS.assign(g1=2.0), chain()[:2], r"constant in the \w+ \(g1\)"),
        (CONTROLS.T, chain(), "kind of"),
    ],
)
def test_bad_input_is_named(method, controls, network, message):
    with pytest.raises(InputError, match=message):
        method(controls, CASES, network)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (0.1, r"constant in the \w+ \(g0\)"),
        (np.nan, r"missing in too many \w+ \(g0\)"),
        (CONTROLS["g1"] * 3, "g0→g1"),
    ],
)
def test_an_untestable_edge_is_named_and_left_out(method, values, message):
    with pytest.warns(UserWarning, match=message):
        result = method(CONTROLS.assign(g0=values), CASES, chain())
    assert result.edges["regulator"].tolist() == chain()["regulator"][1:].tolist()
    assert "g0" in result.notes[0]


def test_loops_repeats_and_unmeasured_genes_are_counted(method):
    extra = pd.DataFrame([["g1", "g1"], ["g0", "g1"], ["g1", "other"], [None, "g1"]], columns=chain().columns)
    result = method(CONTROLS, CASES, pd.concat([chain(), extra]))
    pd.testing.assert_frame_equal(dense(result), dense(method(CONTROLS, CASES, chain())))
    assert "4 of the template's 15 rows" in result.notes[0]


def test_gene_order_and_column_types_do_not_matter(method):
    expected = dense(method(CONTROLS, CASES, chain()))
    assert expected.to_numpy().any()
    result = method(
        CONTROLS.iloc[:, ::-1].astype("Float64"), CASES.assign(more=1.0), chain().astype("category")
    )
    np.testing.assert_allclose(dense(result), expected, rtol=1e-6)
    numbered = [part.set_axis(range(12), axis=1) for part in (CONTROLS, CASES)]
    result = method(*numbered, pd.DataFrame({"regulator": range(11), "target": range(1, 12)}))
    np.testing.assert_allclose(dense(result), expected, rtol=1e-6)
