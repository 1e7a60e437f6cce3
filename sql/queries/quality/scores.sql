SELECT least(width_bucket(quality_score + 1e-6, 0, 1, :bins), :bins) - 1, count(*) FROM measured GROUP BY 1
