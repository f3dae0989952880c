# The public names. Editors read this list, and so does `__init__.py`.
from . import datasets as datasets, figures as figures
from ._warnings import ConvergenceWarning as ConvergenceWarning
from .bayes.grid import grid_posterior as grid_posterior
from .bayes.laplace import laplace as laplace
from .bayes.means import NormalNormal as NormalNormal
from .bayes.monte_carlo import monte_carlo as monte_carlo
from .bayes.proportions import (
    BinomialBeta as BinomialBeta,
    GeometricBeta as GeometricBeta,
    NegativeBinomialBeta as NegativeBinomialBeta,
)
from .bayes.rates import ExponentialGamma as ExponentialGamma, PoissonGamma as PoissonGamma
from .bayes.regression.evidence import ridge_evidence as ridge_evidence
from .bayes.regression.lasso import bayes_lasso as bayes_lasso
from .bayes.regression.posterior import bayes_regression as bayes_regression
from .bayes.regression.priors import (
    GaussianPrior as GaussianPrior,
    NormalInverseGamma as NormalInverseGamma,
    RidgePrior as RidgePrior,
)
from .bayes.variational import variational as variational
from .datasets.simulated import taxi_meter as taxi_meter
from .exercises import exercise as exercise
from .exercises.homework import homework as homework
from .learning.decomposition import bias_variance as bias_variance
from .learning.descent import gradient_descent as gradient_descent
from .learning.interactions import interactions as interactions
from .learning.lasso import (
    adaptive_lasso as adaptive_lasso,
    lasso as lasso,
    lasso_cv as lasso_cv,
    lasso_path as lasso_path,
)
from .learning.moments import ridge_moments as ridge_moments
from .learning.neighbours import NearestNeighbours as NearestNeighbours
from .learning.ols import ols as ols
from .learning.polynomial import Polynomial as Polynomial
from .learning.ridge import (
    ridge as ridge,
    ridge_cv as ridge_cv,
    ridge_path as ridge_path,
)
from .learning.validation import cross_validate as cross_validate
from .mcmc.diagnostics import ess as ess, mcse as mcse, rhat as rhat
from .mcmc.draws import Draws as Draws
from .mcmc.gibbs import gibbs as gibbs
from .mcmc.named import hmc as hmc, metropolis as metropolis
from .mcmc.sample import sample as sample

__version__: str
