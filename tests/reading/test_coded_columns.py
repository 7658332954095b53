import pandas as pd
import pytest

import cdtutor as ct


@pytest.mark.parametrize("codes", [(0, 1), (1, 2)])
@pytest.mark.parametrize("heading", ["Sex", "gender"])
def test_a_code_beside_ratings_is_asked_about(heading, codes):
    frame = pd.DataFrame(
        {
            "Participant": [f"P{i}" for i in range(8)],
            "Happy": [7, 8, 6, 9, 7, 5, 8, 6],
            "Neutral": [5, 6, 6, 4, 7, 3, 5, 4],
            "Sad": [2, 4, 3, 5, 2, 3, 4, 6],
            heading: [codes[i] for i in (0, 1, 0, 0, 1, 1, 0, 1)],
        }
    )
    with pytest.raises(ct.InputError, match=f"'{heading}' is unlike the others"):
        ct.compare(frame)
