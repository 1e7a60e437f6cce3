SELECT least(width_bucket(quality_score + 1e-6, 0, 1, :bins), :bins) - 1, count(*)
FROM geocordon.screened_sites(CAST(:registers AS text[]))
GROUP BY 1
