! Generated from glmamp.h by generate.py, and included by glmamp.f90.
type, public, extends(matrix_handle) :: glmamp_design
contains
  procedure, private, nopass :: c_create => design_create
  procedure, private :: c_message => design_message
  procedure :: set_operator => design_set_operator
  procedure :: set_spectrum => design_set_spectrum
  procedure :: set_threads => design_set_threads
  procedure :: predict => design_predict
  procedure :: predict_many => design_predict_many
  final :: design_destroy
end type

type, public, extends(glmamp_named_handle) :: glmamp_fit
contains
  procedure, private, nopass :: c_create => fit_create
  procedure, private :: c_message => fit_message
  procedure :: set_design => fit_set_design
  procedure :: set_response => fit_set_response
  procedure :: set_number => fit_set_number
  procedure :: set_text => fit_set_text
  procedure :: set_vector => fit_set_vector
  procedure :: unset => fit_unset
  procedure :: set_loss_callbacks => fit_set_loss_callbacks
  procedure :: set_penalty_callbacks => fit_set_penalty_callbacks
  procedure :: set_progress => fit_set_progress
  procedure :: set_interrupt => fit_set_interrupt
  procedure :: set_ranks => fit_set_ranks
  procedure :: refuse => fit_refuse
  procedure :: run => fit_run
  procedure :: step => fit_step
  procedure :: cancel => fit_cancel
  procedure :: outcome => fit_outcome
  procedure :: run_path => fit_run_path
  procedure :: select => fit_select
  procedure :: get_number => fit_get_number
  procedure, private :: c_get_text => fit_get_text
  procedure :: get_length => fit_get_length
  procedure :: get_vector => fit_get_vector
  procedure :: predict => fit_predict
  final :: fit_destroy
end type

type, public, extends(glmamp_named_handle) :: glmamp_evolution
contains
  procedure, private, nopass :: c_create => evolution_create
  procedure, private :: c_message => evolution_message
  procedure :: set_number => evolution_set_number
  procedure :: set_text => evolution_set_text
  procedure :: set_vector => evolution_set_vector
  procedure :: unset => evolution_unset
  procedure :: set_interrupt => evolution_set_interrupt
  procedure :: set_loss_callbacks => evolution_set_loss_callbacks
  procedure :: set_penalty_callbacks => evolution_set_penalty_callbacks
  procedure :: set_design => evolution_set_design
  procedure :: run => evolution_run
  procedure :: step => evolution_step
  procedure :: outcome => evolution_outcome
  procedure :: get_number => evolution_get_number
  procedure, private :: c_get_text => evolution_get_text
  procedure :: get_length => evolution_get_length
  procedure :: get_vector => evolution_get_vector
  procedure :: expect => evolution_expect
  procedure :: run_curve => evolution_run_curve
  procedure :: get_curve => evolution_get_curve
  procedure :: minimize => evolution_minimize
  procedure :: reach => evolution_reach
  procedure :: separation_ratio => evolution_separation_ratio
  procedure :: recovery_ratio => evolution_recovery_ratio
  final :: evolution_destroy
end type

type, public, extends(glmamp_named_handle) :: glmamp_robust_evolution
contains
  procedure, private, nopass :: c_create => robust_evolution_create
  procedure, private :: c_message => robust_evolution_message
  procedure :: set_number => robust_evolution_set_number
  procedure :: set_text => robust_evolution_set_text
  procedure :: set_vector => robust_evolution_set_vector
  procedure :: unset => robust_evolution_unset
  procedure :: set_interrupt => robust_evolution_set_interrupt
  procedure :: set_loss_callbacks => robust_evolution_set_loss_callbacks
  procedure :: run => robust_evolution_run
  procedure :: step => robust_evolution_step
  procedure :: outcome => robust_evolution_outcome
  procedure :: get_number => robust_evolution_get_number
  procedure, private :: c_get_text => robust_evolution_get_text
  procedure :: get_length => robust_evolution_get_length
  procedure :: get_vector => robust_evolution_get_vector
  procedure :: evaluate => robust_evolution_evaluate
  procedure :: run_curve => robust_evolution_run_curve
  procedure :: get_curve => robust_evolution_get_curve
  procedure :: minimize => robust_evolution_minimize
  procedure :: reach => robust_evolution_reach
  final :: robust_evolution_destroy
end type

type, public, extends(glmamp_named_handle) :: glmamp_simulation
contains
  procedure, private, nopass :: c_create => simulation_create
  procedure, private :: c_message => simulation_message
  procedure :: set_number => simulation_set_number
  procedure :: set_text => simulation_set_text
  procedure :: set_vector => simulation_set_vector
  procedure :: unset => simulation_unset
  procedure :: set_interrupt => simulation_set_interrupt
  procedure :: set_loss_callbacks => simulation_set_loss_callbacks
  procedure :: set_penalty_callbacks => simulation_set_penalty_callbacks
  procedure :: match => simulation_match
  procedure :: match_robust => simulation_match_robust
  procedure :: run => simulation_run
  procedure :: draw => simulation_draw
  procedure :: measure => simulation_measure
  procedure :: outcome => simulation_outcome
  procedure :: get_number => simulation_get_number
  procedure, private :: c_get_text => simulation_get_text
  procedure :: get_length => simulation_get_length
  procedure :: get_vector => simulation_get_vector
  final :: simulation_destroy
end type
