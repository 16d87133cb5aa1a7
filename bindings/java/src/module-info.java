/** High-dimensional regression by approximate message passing. */
module glmamp {
  exports glmamp;
}
