"""What each workflow step computes and reports, assembled from the layers below."""
