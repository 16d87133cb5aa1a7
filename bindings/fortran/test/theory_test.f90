! Least squares on a Gaussian design has mse = ratio / (ratio - 1) times the variance of the noise.
program theory_test
  use checks
  implicit none
  type(glmamp_evolution) :: theory
  type(glmamp_robust_evolution) :: robust
  type(glmamp_simulation) :: simulation
  real(c_double), target :: weight = 2
  real(c_double) :: values(2), number
  integer :: outcome

  call theory%set('ratio', 2)
  call theory%run()
  call theory%expect('coefficients', square_value, c_loc(weight), number)
  call expect_near([number], [2d0], 1d-6, 'a mean')
  call theory%run_curve('ratio', [3d0, 5d0])
  call theory%get_curve('mse', values)
  call expect_near(values, [1.5d0, 1.25d0], 1d-7, 'a curve')
  call theory%minimize('l2', 'mse')
  call expect_near([theory%number('l2')], [1d0], 1d-3, 'the ridge penalty of the posterior mean')

  call robust%set('ratio', 0.5d0)
  call robust%run(outcome)
  call expect(outcome == GLMAMP_NO_FINITE_SOLUTION, 'fewer rows than columns')
  call robust%reach('mse', 1.5d0)
  call expect_near([robust%number('ratio')], [3d0], 1d-5, 'a sample size')
  call robust%evaluate('variance_map', [5d0, 2d0], values)
  call expect_near(values, [2d0, 1d0], 1d-5, 'the variance map')

  call simulation%match_robust(robust)
  call simulation%set('columns', 200)
  call simulation%run()
  call expect_near([simulation%number('mse')], [1.5d0], 0.4d0, 'a simulation')
  call simulation%measure(simulation%vector('truth'))
  call expect_near([simulation%number('mse')], [0d0], 0d0, 'the truth')
end program
