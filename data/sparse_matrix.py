"""The form in which a sparse table is held. Only the readers import it, and with it SciPy."""

from scipy.sparse import csr_array


class SparseMatrix(csr_array):
    """Compressed rows that tell their size as an array does, for caches that count bytes."""

    @property
    def nbytes(self) -> int:
        return self.data.nbytes + self.indices.nbytes + self.indptr.nbytes
