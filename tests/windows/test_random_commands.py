"""The random commands of tests/cli/ownership, where another letter case takes the place of links."""

import pytest
from ownership import test_ownership_property as rule


@pytest.mark.parametrize("seed", range(rule.SEEDS))
def test_no_file_changes_outside_the_rule(seed, tmp_path, monkeypatch):
    spell = rule.Project.spell

    def respell(project, name):
        parts = ["GOLDEN" if part == "gold" else part for part in spell(project, name).split("/")]
        return project.random.choice("/\\").join(parts)

    monkeypatch.setattr(rule, "LINKS", {})
    monkeypatch.setattr(rule.Project, "spell", respell)
    rule.test_no_file_changes_outside_the_rule(seed, tmp_path)
