"""Sources of counts: phrases, relations and translations."""
