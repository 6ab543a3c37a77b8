"""Build the bundled table of human gene ids from org.Hs.eg.db (Debian: r-bioc-org.hs.eg.db).

python resources/build_gene_table.py org.Hs.eg.sqlite src/pancanet/data/genes_files/human.tsv.gz
"""

import sqlite3
import sys

import pandas as pd

from pancanet.data.files import write_table


def gene_table(database: sqlite3.Connection) -> pd.DataFrame:
    genes = pd.read_sql(
        "select _id, symbol, gene_id as entrez, gene_type from genes natural join gene_info natural join genetype",
        database,
        index_col="_id",
    )
    genes = genes[genes["gene_type"] != "biological-region"]
    # Read-through and antisense genes often share an id or an old name with a protein-coding gene.
    genes["priority"] = (genes["gene_type"] != "protein-coding") * 2 + genes["symbol"].str.contains("^LOC|-")

    ensembl = pd.read_sql("select _id, ensembl_id as id from ensembl", database).join(
        genes, on="_id", how="inner"
    )
    ensembl_own = pd.read_sql("select _id, ensembl_id as id, 0 as indirect from ensembl2ncbi", database)
    ensembl = ensembl.merge(ensembl_own, how="left").fillna({"indirect": 1}).astype({"entrez": int})
    ensembl = ensembl.sort_values(["priority", "indirect", "entrez"]).drop_duplicates("id")

    old = pd.read_sql("select _id, alias_symbol as id from alias", database).join(
        genes, on="_id", how="inner"
    )
    old = old[~old["id"].isin(genes["symbol"]) & old["id"].str.fullmatch(r"[A-Za-z][\w.@-]+")]
    coding = old["gene_type"] == "protein-coding"
    # A name that several genes have had identifies none of them.
    old = old[coding | ~old["id"].isin(old.loc[coding, "id"])].drop_duplicates("id", keep=False)

    for column, ids in (("ensembl", ensembl), ("previous", old)):
        genes[column] = ids.sort_values("id").groupby("_id")["id"].agg("|".join)
    return (
        genes[["symbol", "entrez", "ensembl", "previous"]]
        .sort_values(["symbol", "entrez"])
        .reset_index(drop=True)
    )


if __name__ == "__main__":
    write_table(gene_table(sqlite3.connect(sys.argv[1])), sys.argv[2])
