import netbid_oracle as oracle
import numpy as np
import pytest
from scipy import stats

from pancanet.errors import InputError
from pancanet.stats.combine import METHODS, combine_tables, combine_unsigned, combine_z, fisher_log_p
from pancanet.stats.moderated_t import moderated_t
from pancanet.stats.tails import normal_log_p, z_of


def halves(shared):
    return {f"half{half}": moderated_t(*oracle.groups(shared, "DE", half)) for half in (1, 2)}


def test_stouffer_equals_netbid2(shared):
    oracle.assert_equal(combine_tables(halves(shared)), shared, "combineDE.stouffer.tsv")


def test_fisher_equals_netbid2_once_its_halved_p_is_doubled(shared):
    theirs = oracle.table(shared, "combineDE.fisher.tsv")
    ours = combine_tables(halves(shared), "fisher").loc[theirs.index]
    np.testing.assert_allclose(ours.p, np.minimum(2 * theirs["P.Value"], 1), rtol=1e-6)
    assert (ours.z * theirs["Z-statistics"] >= 0).all()


def test_vectors_equal_netbid2(shared):
    for text, case in oracle.table(shared, "combinePvalVector.tsv").iterrows():
        signed_p = np.array(text.replace("NA", "nan").split(","), float)
        log_p = np.log(np.maximum(np.abs(signed_p), np.finfo(float).tiny))
        signs = np.copysign(1, signed_p) if case.signed else 1
        z = z_of(log_p if case.twosided else log_p + np.log(2), signs)
        if case.method == "Stouffer":
            assert combine_z(z) == pytest.approx(case.Z, rel=1e-6), text
        elif case.signed and case.twosided:
            p = np.exp(normal_log_p(combine_z(z, "fisher")))
            assert p == pytest.approx(min(2 * case.P, 1), rel=1e-6, abs=0), text
        else:
            assert np.exp(fisher_log_p(log_p)) == pytest.approx(case.P, rel=1e-6, abs=0), text


@pytest.mark.parametrize("method", METHODS)
def test_noise_stays_noise_and_one_test_stays_itself(method):
    z = np.random.default_rng(0).normal(size=(20000, 3))
    assert (np.abs(combine_z(z, method)) > 1.96).mean() == pytest.approx(0.05, abs=0.005)
    theirs = stats.combine_pvalues(2 * stats.norm.sf(np.abs(z)), method, axis=1).pvalue
    np.testing.assert_allclose(np.exp(normal_log_p(combine_unsigned(z, method))), theirs, rtol=1e-6)
    assert combine_z([-60, np.nan], method) == pytest.approx(-60)


def test_tables_without_a_common_gene_are_named(shared):
    first, second = halves(shared).values()
    with pytest.raises(InputError, match=r"mRNA .* and protein .* no gene in common"):
        combine_tables({"mRNA": first, "protein": second.add_prefix("P", axis=0)})
