# Writes R's pairwise p-values, for the tests to compare ours with. Needs PMCMRplus and jsonlite.
# From the repository's root: Rscript tools/r_answers.R
library(PMCMRplus)

# Whole scores: `step` apart from one method to the next, with noise of deviation `spread`.
# A small spread makes many ties.
draw <- function(n, k, step, spread) {
  means <- rep(sample(k) * step, each = n)
  matrix(round(50 + means + rnorm(n * k, sd = spread)), n, k)
}

set.seed(1937)
tables <- list(
  small = draw(6, 3, 8, 10),
  three_tied = draw(25, 3, 0.4, 0.7),
  no_difference = draw(15, 4, 0, 12),
  strong = draw(40, 4, 12, 8),
  five = draw(12, 5, 5, 10),
  five_tied = draw(30, 5, 0.25, 0.8),
  six = draw(20, 6, 3, 10),
  seven_tied = draw(9, 7, 0.4, 1),
  # Conover, Practical Nonparametric Statistics: twelve homeowners rank four grasses.
  grass = rbind(
    c(4, 3, 2, 1), c(4, 2, 3, 1), c(3, 1.5, 1.5, 4), c(3, 1, 2, 4),
    c(4, 2, 1, 3), c(2, 2, 2, 4), c(1, 3, 2, 4), c(2, 4, 1, 3),
    c(3.5, 1, 2, 3.5), c(4, 1, 3, 2), c(4, 2, 3, 1), c(3.5, 1, 2, 3.5)
  )
)

answers <- function(y) {
  dimnames(y) <- list(seq_len(nrow(y)), LETTERS[seq_len(ncol(y))])
  pairs <- t(combn(ncol(y), 2))
  # PMCMRplus gives a lower triangle without the first method's row.
  listed <- function(result) result$p.value[cbind(pairs[, 2] - 1, pairs[, 1])]
  sign <- apply(pairs, 1, function(pair) {
    difference <- y[, pair[1]] - y[, pair[2]]
    binom.test(sum(difference > 0), sum(difference != 0))$p.value
  })
  p <- list(
    conover_none = listed(frdAllPairsConoverTest(y, p.adjust.method = "none")),
    conover_holm = listed(frdAllPairsConoverTest(y, p.adjust.method = "holm")),
    siegel_bonferroni = listed(frdAllPairsSiegelTest(y, p.adjust.method = "bonferroni")),
    siegel_holm = listed(frdAllPairsSiegelTest(y, p.adjust.method = "holm")),
    nemenyi = listed(frdAllPairsNemenyiTest(y)),
    sign_none = sign,
    sign_holm = p.adjust(sign, "holm")
  )
  c(list(rows = unname(y)), lapply(p, function(values) unname(cbind(pairs - 1, values))))
}

versions <- list(R = format(getRversion()), PMCMRplus = format(packageVersion("PMCMRplus")))
jsonlite::write_json(
  list(versions = versions, tables = lapply(tables, answers)),
  "tests/procedures/r-answers.json",
  auto_unbox = TRUE,
  digits = I(17)
)
