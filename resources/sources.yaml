# Every download, by the name that a study uses as source:NAME. URLs are tried in order.
# `sha256` or `git_blob` pins a file that cannot change. For the others, what arrived is recorded.

# RNAseqDB (Wang et al. 2018): TCGA and GTEx, processed alike and corrected for the study of origin.
rnaseqdb_chol_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/chol-rsem-fpkm-tcga-t.txt.gz
  sha256: fcaa47b864f3c55b42f82e8977f4a788e536d80b0d8fa3467066b2b3f375e057
rnaseqdb_chol_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/chol-rsem-fpkm-tcga.txt.gz
  sha256: 25b8480f250c63d2ade4503abe20abeac83624690d90827429235519879d6198
rnaseqdb_kich_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/kich-rsem-fpkm-tcga-t.txt.gz
  sha256: 0ad7b573d9d93c47a2e97cd53ada731861e31b5386b36ec6206391b908284d42
rnaseqdb_kich_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/kich-rsem-fpkm-tcga.txt.gz
  sha256: 62d017d3e2721b3e07b68129c2cd894bb3a410c67cb094c921a422e18548387c
rnaseqdb_read_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/read-rsem-fpkm-tcga-t.txt.gz
  sha256: 7ab5b19446a7bca526ecc470cbb5d6e414f9e83f4c417d2caf6616fae3bded45
rnaseqdb_read_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/read-rsem-fpkm-tcga.txt.gz
  sha256: 1fd6df0fdc6e570d0490e61ce9f1b7869a59602c53c1080f57a6d3526643d3c8
rnaseqdb_ucs_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/ucs-rsem-fpkm-tcga-t.txt.gz
  sha256: 484973a61bb9a30f77b682f33198f0ac3e0e28cacbc3b4f7eebe1fc096765e3d
rnaseqdb_brca_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/brca-rsem-fpkm-tcga-t.txt.gz
  git_blob: 6fe756dcf416395fcec4765cdad30b08baa40e6f
rnaseqdb_brca_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/brca-rsem-fpkm-tcga.txt.gz
  git_blob: 05cfc8fee4d55b3e22769638ae0d428d476ff330
rnaseqdb_lihc_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/lihc-rsem-fpkm-tcga-t.txt.gz
  git_blob: 986402974ae1c59c4dc36e90b878fc4cc1c37499
rnaseqdb_lihc_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/lihc-rsem-fpkm-tcga.txt.gz
  sha256: 3dfc05fe9d6113107e47be7308fe50ab65fec7875e33a167708c8908f6150c94
rnaseqdb_luad_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/luad-rsem-fpkm-tcga-t.txt.gz
  git_blob: d898596a9718701442829e51e78f41b461ab6e43
rnaseqdb_luad_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/luad-rsem-fpkm-tcga.txt.gz
  sha256: 9795cfcb7543bef6b8c2f6cb78c8a8fd4cb3b3c0c94096cd9a65be687e8f13b7
rnaseqdb_lusc_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/lusc-rsem-fpkm-tcga-t.txt.gz
  git_blob: 07a71784ab9378c0c5910310d5343d0ea7915034
rnaseqdb_lusc_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/lusc-rsem-fpkm-tcga.txt.gz
  sha256: 7b4bb6558cb4a0c26395104d1cefb1c08d196f539ffdce2f88806de0285bdb74
rnaseqdb_prad_tumor:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/prad-rsem-fpkm-tcga-t.txt.gz
  git_blob: 9b8a3d033bc850b23b4cedd3489b7f30e9d66e1c
rnaseqdb_prad_normal:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/prad-rsem-fpkm-tcga.txt.gz
  sha256: 64e01abe1ceeac1ac8812dd82820d61006e0de2a45e9d164a313630c0b701077
rnaseqdb_gtex_breast:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/breast-rsem-fpkm-gtex.txt.gz
  sha256: a3d085488947bdd4838bdc8ee8d3800f45f94225b1c6f2d693ab14bfb39d15d2
rnaseqdb_gtex_kidney:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/kidney-rsem-fpkm-gtex.txt.gz
  sha256: 36798113cfb1fc230f71a23f426483c17e6d64451dd2a0b163242ac1422e039b
rnaseqdb_gtex_uterus:
  urls:
    - https://raw.githubusercontent.com/mskcc/RNAseqDB/6a853176fe925bd15f7392e84d433d4b34fb396a/data/normalized/uterus-rsem-fpkm-gtex.txt.gz
  sha256: 54ce6bc768d6c3e3acf93e0fd5822ff9f2bef84742f68020b7d2e6d8b17ccfd4

# UCSC Xena's copies of the PanCanAtlas tables.
tcga_survival:
  urls:
    - https://tcga-pancan-atlas-hub.s3.us-east-1.amazonaws.com/download/Survival_SupplementalTable_S1_20171025_xena_sp
    - https://pancanatlas.xenahubs.net/download/Survival_SupplementalTable_S1_20171025_xena_sp
tcga_subtypes:
  urls:
    - https://tcga-pancan-atlas-hub.s3.us-east-1.amazonaws.com/download/TCGASubtype.20170308.tsv.gz
    - https://pancanatlas.xenahubs.net/download/TCGASubtype.20170308.tsv.gz
tcga_mutations:
  urls:
    - https://tcga-pancan-atlas-hub.s3.us-east-1.amazonaws.com/download/mc3.v0.2.8.PUBLIC.xena.gz
    - https://pancanatlas.xenahubs.net/download/mc3.v0.2.8.PUBLIC.xena.gz

# Regulator lists.
sjaracne_tfs:
  urls:
    - https://raw.githubusercontent.com/jyyulab/SJARACNe/4cd8eae2d63eebad8f4329bd907c7fb8877ebc29/SJARACNe/config/TF_list.txt
  sha256: ea9e8e10e4953b6add3b00517cd6f7e3d447b29171f2322a514cf630556574e4
sjaracne_signalling:
  urls:
    - https://raw.githubusercontent.com/jyyulab/SJARACNe/4cd8eae2d63eebad8f4329bd907c7fb8877ebc29/SJARACNe/config/SIG_list.txt
  sha256: 911f10645bd6a1be37422b578a8edfef5b98b2eca41a11ccb95a5e313649a93d
inpherno_tfs:
  urls:
    - https://raw.githubusercontent.com/KnowEnG/InPheRNo/1dc47926deadbe005d522f44417f43372259fb80/Data/TF_Ensemble.csv
  sha256: d94e0f0e94d388d33efee0be37a18112f47ba8aa4512041bf34b0d9aba686391
lambert_tfs:
  urls:
    - https://humantfs.ccbr.utoronto.ca/download/v_1.01/TF_names_v_1.01.txt

# Gene sets from Enrichr.
go_process:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=GO_Biological_Process_2023
go_function:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=GO_Molecular_Function_2023
go_component:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=GO_Cellular_Component_2023
kegg:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=KEGG_2021_Human
hallmark:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=MSigDB_Hallmark_2020
disgenet:
  urls:
    - https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=DisGeNET

# ChIP-seq targets from ChEA3.
remap_chip:
  urls:
    - https://raw.githubusercontent.com/MaayanLab/chea3web/abeb5dcf583ddc04bb53eca2813697fa6236833f/src/main/webapp/assets/tflibs/ReMap_ChIP-seq.gmt
  sha256: 4e548946fb50847f215739a6e68d97bb2b6334f91be33d1a5ea01a596993518a
encode_chip:
  urls:
    - https://raw.githubusercontent.com/MaayanLab/chea3web/abeb5dcf583ddc04bb53eca2813697fa6236833f/src/main/webapp/assets/tflibs/ENCODE_ChIP-seq.gmt
  git_blob: bd0bfc8d7bd64724a269c0054797595e1385217c

# Known drivers.
intogen:
  urls:
    - https://www.intogen.org/download?file=IntOGen-Drivers-20240920.zip

# OmniPath's copy of HTRIdb, which holds about a third of the published interactions.
htridb:
  urls:
    - https://rescued.omnipathdb.org/HTRIdb.csv

# HumanNet v3's functional network.
humannet:
  urls:
    - https://www.inetbio.org/humannet/networks/HumanNet-FN.symbol.tsv.gz

oh_signature:
  urls: [https://raw.githubusercontent.com/CRCInvestigation/Rscripts/08cd309dfb661114d43c0e2b49c67f2ef0cdb856/CRC.RData]
  sha256: d3d36b7946fd04fd46f61b081e7fcfe03dcc8d1ab3f914a07a70001a7de30320
gse17536:
  urls: [https://ftp.ncbi.nlm.nih.gov/geo/series/GSE17nnn/GSE17536/matrix/GSE17536_series_matrix.txt.gz]
gse14333:
  urls: [https://ftp.ncbi.nlm.nih.gov/geo/series/GSE14nnn/GSE14333/matrix/GSE14333_series_matrix.txt.gz]
gpl570:
  urls: [https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPLnnn/GPL570/annot/GPL570.annot.gz]

# TARGET's acute lymphoblastic leukaemias, T and B lineage together, from Xena's GDC hub. Values are log2(TPM + 1).
target_all_expression:
  urls:
    - https://gdc.xenahubs.net/download/TARGET-ALL-P2.star_tpm.tsv.gz
    - https://gdc-hub.s3.us-east-1.amazonaws.com/download/TARGET-ALL-P2.star_tpm.tsv.gz
target_all_mutations:
  urls:
    - https://gdc.xenahubs.net/download/TARGET-ALL-P2.somaticmutation_wxs.tsv.gz
    - https://gdc-hub.s3.us-east-1.amazonaws.com/download/TARGET-ALL-P2.somaticmutation_wxs.tsv.gz
gse6495:
  urls: [https://ftp.ncbi.nlm.nih.gov/geo/series/GSE6nnn/GSE6495/matrix/GSE6495_series_matrix.txt.gz]

# Transcript sequences, for the stage GNN's node features. Release 23 is the one that Toil used.
gencode_transcripts:
  urls:
    - https://ftp.ebi.ac.uk/pub/databases/gencode/Gencode_human/release_23/gencode.v23.transcripts.fa.gz
