import sys

import pytest

from pbem import OrdersRefused
from tests.fuzz.limits import CASES, refuse
from tests.support import start


@pytest.mark.soak
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused_within_a_gigabyte(tmp_path, case):
    refuse(tmp_path, case)


def test_a_faulty_condition_is_reported_with_its_line(host):
    with pytest.raises(OrdersRefused, match=r'line 1, "if sunny"'):
        start(host).submit("us", "if sunny\npass\nendif")
