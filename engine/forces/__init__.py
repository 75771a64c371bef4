"""The sums over pairs in t-SNE's cost and gradient. `backends` chooses how they are taken.

`exact` is the paper's way. `approximate` pulls along sparse P, and takes the repulsion from
`barnes_hut` or from `mesh`, which is a `far_field`, summed by `convolution`, plus a `near_field`.
"""
