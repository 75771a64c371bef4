"""The optimisers and initialisations. Each is shared by several methods.

starts       the first map
descent      momentum and gains, for t-SNE; `gaussian` adds the kernel of both SNEs
network      a small neural network and Adam, for parametric t-SNE
stress       majorisation, for metric and non-metric MDS and Sammon mapping
projection   a map with no steps, from the eigenvectors that `spectral` finds
"""
