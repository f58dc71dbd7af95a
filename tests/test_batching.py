from nounsense.batching import batches


def test_a_batch_keeps_within_its_size_unless_one_item_is_over_it():
    assert list(batches([3, 3, 9, 1], size=int, most_size=6)) == [[3, 3], [9], [1]]
