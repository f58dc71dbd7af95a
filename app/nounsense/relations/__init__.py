"""Relations by kernel SVMs, after Ó Séaghdha and Copestake 2009."""
