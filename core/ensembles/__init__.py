"""Many trees: bagging, random forests and boosting."""
