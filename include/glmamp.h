/* glmamp: high-dimensional regression by approximate message passing.
 *
 * A fit minimises, over the intercept b0 and the coefficients b,
 *
 *     sum_i w_i loss(y_i, b0 + offset_i + x_i.b) + sum_j f_j (l1 |b_j| + l2 b_j^2 / 2).
 *
 * Conventions
 * - A call returns a status. After a failure, the handle's message names the cause and the handle is still usable.
 * - A status says whether the call was valid; the outcome says how the computation ended.
 * - Options and results go by name. docs/options.md lists them, and so does glmamp_table_entry.
 * - A design's arrays are borrowed and never modified. Every other array is copied during the call.
 * - A returned string belongs to the handle and lasts until the next call on it.
 * - One thread uses a handle at a time; only the cancel calls may come from another. Handles share no state.
 * - Callbacks run on the calling thread.
 */
#ifndef GLMAMP_H
#define GLMAMP_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(SWIG)
#define GLMAMP_API __attribute__((visibility("default")))
#else
#define GLMAMP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Shared by all handles -------------------------------------------------------------------------------------- */

typedef enum glmamp_status {
  GLMAMP_OK = 0,
  GLMAMP_INVALID_ARGUMENT = 1,
  GLMAMP_INVALID_STATE = 2, /* a call out of order, such as a result asked for before a run */
  GLMAMP_OUT_OF_MEMORY = 3,
  GLMAMP_CALLBACK_FAILED = 4,
  GLMAMP_INTERNAL_ERROR = 5
} glmamp_status;

typedef enum glmamp_outcome {
  GLMAMP_NOT_STARTED = 0,
  GLMAMP_RUNNING = 1, /* stepped, and not finished yet */
  GLMAMP_CONVERGED = 2,
  GLMAMP_ITERATION_LIMIT = 3,
  GLMAMP_STALLED = 4, /* rounding stopped progress before the tolerance was certified */
  GLMAMP_DIVERGED = 5,
  GLMAMP_CANCELLED = 6,
  GLMAMP_NO_FINITE_SOLUTION = 7
} glmamp_outcome;

GLMAMP_API const char* glmamp_version(void);
/* "converged", "iteration limit", "no finite solution" and so on. */
GLMAMP_API const char* glmamp_outcome_name(glmamp_outcome outcome);

/* The tables of options and results. `table` is a handle's name followed by "_options" or "_results", such as
 * "fit_options"; `field` is "name", "type", "range", "default" or "description". The string is static.
 * Returns NULL past the last row, and for an unknown table or field. */
GLMAMP_API const char* glmamp_table_entry(const char* table, int64_t row, const char* field);

/* A separable convex function, given by callbacks that each handle `count` terms and return 0 on success.
 * `label` is the response for a loss, and the column's index (from 0) for a penalty.
 *   value: value[k] = f(label[k], point[k]), which may be +infinity outside the domain.
 *   prox:  prox[k] = argmin_x f(label[k], x) + (x - point[k])^2 / (2 step[k]), and slope[k], in [0, 1], is its
 *          derivative in point[k] (either one-sided derivative at a kink). */
typedef int (*glmamp_value_callback)(void* context, int64_t count, const double* label, const double* point,
                                     double* value);
typedef int (*glmamp_prox_callback)(void* context, int64_t count, const double* label, const double* point,
                                    const double* step, double* prox, double* slope);

/* Called after each iteration. The handle's getters may be used inside it. A non-zero return cancels the run. */
typedef int (*glmamp_progress_callback)(void* context, int64_t iteration, double objective, double certificate);
/* Called about every 50 ms during a run, also within long iterations. A non-zero return cancels the run. */
typedef int (*glmamp_interrupt_callback)(void* context);

/* ---- Designs: a view of an n x p matrix ------------------------------------------------------------------------- */

typedef struct glmamp_design glmamp_design;

/* For sparse arrays, column-major is CSC and row-major is CSR. */
typedef enum glmamp_layout { GLMAMP_COLUMN_MAJOR = 0, GLMAMP_ROW_MAJOR = 1 } glmamp_layout;

/* Writes the product of the matrix, or of its transpose, with `input`. Returns 0 on success. */
typedef int (*glmamp_product_callback)(void* context, int64_t input_length, const double* input, int64_t output_length,
                                       double* output);

/* Every create call returns NULL when memory runs out, and every destroy call accepts NULL. */
GLMAMP_API glmamp_design* glmamp_design_create(void);
GLMAMP_API void glmamp_design_destroy(glmamp_design* design);
GLMAMP_API const char* glmamp_design_message(const glmamp_design* design);

/* `leading_dimension` is the distance between consecutive columns (column-major) or rows; 0 means no padding.
 * A design with no columns, whose entries may be NULL, gives a model with only an intercept. */
GLMAMP_API glmamp_status glmamp_design_set_dense(glmamp_design* design, int64_t rows, int64_t columns,
                                                 glmamp_layout layout, const double* entries,
                                                 int64_t leading_dimension);
GLMAMP_API glmamp_status glmamp_design_set_dense_float(glmamp_design* design, int64_t rows, int64_t columns,
                                                       glmamp_layout layout, const float* entries,
                                                       int64_t leading_dimension);

/* `starts` holds one more number than there are columns (CSC) or rows (CSR); `indices` and `entries` hold `stored`.
 * Indices count from `base`, 0 or 1. They may be unsorted, and entries with the same index add up. */
GLMAMP_API glmamp_status glmamp_design_set_sparse(glmamp_design* design, int64_t rows, int64_t columns,
                                                  glmamp_layout layout, const int64_t* starts, const int64_t* indices,
                                                  const double* entries, int64_t stored, int64_t base);
GLMAMP_API glmamp_status glmamp_design_set_sparse_int32(glmamp_design* design, int64_t rows, int64_t columns,
                                                        glmamp_layout layout, const int32_t* starts,
                                                        const int32_t* indices, const double* entries, int64_t stored,
                                                        int64_t base);

/* A matrix known only by its products. A fit refuses callbacks that are not each other's transposes. */
GLMAMP_API glmamp_status glmamp_design_set_operator(glmamp_design* design, int64_t rows, int64_t columns,
                                                    glmamp_product_callback multiply,
                                                    glmamp_product_callback multiply_transposed, void* context);
/* The operator's min(rows, columns) squared singular values, or a single one if they are all equal. */
GLMAMP_API glmamp_status glmamp_design_set_spectrum(glmamp_design* design, const double* values, int64_t length);

/* The most threads that this handle's predictions use. The default, 0, is one for each available core. */
GLMAMP_API glmamp_status glmamp_design_set_threads(glmamp_design* design, int64_t threads);

typedef enum glmamp_scale {
  GLMAMP_LINK = 0,    /* b0 + offset + x.b */
  GLMAMP_RESPONSE = 1 /* logistic: the probability of the larger label; Poisson: the mean; hinge: -1 or 1 */
} glmamp_scale;

/* Predicts from stored coefficients. `loss` is a name, as in the options. `offset` is NULL or one for each row. */
GLMAMP_API glmamp_status glmamp_design_predict(glmamp_design* design, const char* loss, double intercept,
                                               const double* coefficients, int64_t columns, const double* offset,
                                               glmamp_scale scale, double* predictions, int64_t rows);
/* The same for several models at once, such as the results "path_intercept" and "path_coefficients". `coefficients`
 * holds `columns` numbers for each model in turn, and `predictions` receives `rows` for each. It must not overlap the
 * other arrays, and a call that fails may have written to it. The models share the offset. */
GLMAMP_API glmamp_status glmamp_design_predict_many(glmamp_design* design, const char* loss, const double* intercepts,
                                                    int64_t models, const double* coefficients, int64_t columns,
                                                    const double* offset, glmamp_scale scale, double* predictions,
                                                    int64_t rows);

/* ---- Fits: the default solver, robust AMP and MLVAMP, chosen by the option "solver" ----------------------------- */

typedef struct glmamp_fit glmamp_fit;

GLMAMP_API glmamp_fit* glmamp_fit_create(void);
GLMAMP_API void glmamp_fit_destroy(glmamp_fit* fit);
GLMAMP_API const char* glmamp_fit_message(const glmamp_fit* fit);

/* The design handle may be destroyed afterwards, but its arrays must stay alive and unchanged while the fit has them.
 * Set the design again after changing them. */
GLMAMP_API glmamp_status glmamp_fit_set_design(glmamp_fit* fit, const glmamp_design* design);
/* The classification losses take any two labels; the larger one is the positive class. The logistic loss reads a
 * response that lies within [0, 1] as proportions, and one beside the option "failures" as numbers of successes. */
GLMAMP_API glmamp_status glmamp_fit_set_response(glmamp_fit* fit, const double* values, int64_t length);

GLMAMP_API glmamp_status glmamp_fit_set_number(glmamp_fit* fit, const char* name, double value);
GLMAMP_API glmamp_status glmamp_fit_set_text(glmamp_fit* fit, const char* name, const char* text);
GLMAMP_API glmamp_status glmamp_fit_set_vector(glmamp_fit* fit, const char* name, const double* values, int64_t length);
/* Returns an option to its default. */
GLMAMP_API glmamp_status glmamp_fit_unset(glmamp_fit* fit, const char* name);

/* These take the place of the option "loss", and of "l1", "l2", "lambda" and "alpha". Two NULLs remove them. */
GLMAMP_API glmamp_status glmamp_fit_set_loss_callbacks(glmamp_fit* fit, glmamp_value_callback value,
                                                       glmamp_prox_callback prox, void* context);
GLMAMP_API glmamp_status glmamp_fit_set_penalty_callbacks(glmamp_fit* fit, glmamp_value_callback value,
                                                          glmamp_prox_callback prox, void* context);
GLMAMP_API glmamp_status glmamp_fit_set_progress(glmamp_fit* fit, glmamp_progress_callback progress, void* context);
GLMAMP_API glmamp_status glmamp_fit_set_interrupt(glmamp_fit* fit, glmamp_interrupt_callback interrupt, void* context);

#ifndef SWIG /* for C and Fortran only */
/* Replaces each of `count` values by its sum over all ranks, with the same bits on each. Returns 0 on success. */
typedef int (*glmamp_sum_callback)(void* context, int64_t count, double* values);
/* Spreads the fit's rows over processes, of which this is number `rank` (from 0); glmamp_mpi.h does it for MPI. Call it
 * before the other setters. The design, the response and all else that goes by rows are then this rank's block, which
 * may be empty. Every rank must run, step, select and ask for risks and inference at the same points, and receives the
 * same status, which also reports a setter that has failed on any of them. See docs/mpi.md. */
GLMAMP_API glmamp_status glmamp_fit_set_ranks(glmamp_fit* fit, int64_t rank, int64_t ranks, glmamp_sum_callback sum,
                                              void* context);
/* Fails as a setter would, with GLMAMP_INVALID_ARGUMENT and the caller's own message, such as why this rank could not
 * read its rows. The next call that the ranks make together then fails with it on all of them. */
GLMAMP_API glmamp_status glmamp_fit_refuse(glmamp_fit* fit, const char* cause);
#endif

/* Iterates until there is an outcome; after a cancellation or the iteration limit, it carries on from there.
 * A change to the problem starts afresh: from the option "start", or with "warm_start" from the last coefficients. */
GLMAMP_API glmamp_status glmamp_fit_run(glmamp_fit* fit);
/* One iteration. The outcome is GLMAMP_RUNNING while there is more to do. */
GLMAMP_API glmamp_status glmamp_fit_step(glmamp_fit* fit);
/* Stops the run or step under way, or else the next, which keeps its best iterate. Safe from any thread and from a
 * signal handler. */
GLMAMP_API glmamp_status glmamp_fit_cancel(glmamp_fit* fit);
GLMAMP_API glmamp_outcome glmamp_fit_outcome(const glmamp_fit* fit);

/* Fits a warm-started sequence of penalties, and estimates the risk of each: see the options and results whose names
 * begin with "path". The outcome is GLMAMP_CONVERGED if every point converged, and otherwise that of the first point
 * that did not. A cancelled path keeps the points that it finished. The point "path_best" becomes the handle's fit. */
GLMAMP_API glmamp_status glmamp_fit_run_path(glmamp_fit* fit);
/* Makes a point of the last path, counted from 0, the handle's fit: the results and predictions are then its own. */
GLMAMP_API glmamp_status glmamp_fit_select(glmamp_fit* fit, int64_t point);

/* Leave-one-out risks and inference are computed when they are first asked for, and then kept. If that is cancelled or
 * interrupted, the getter fails with GLMAMP_INVALID_STATE. To get them for a stored fit, set its data and options, its
 * coefficients as "start" and "start_intercept", and its "scale" if it has one, and run. */
GLMAMP_API glmamp_status glmamp_fit_get_number(glmamp_fit* fit, const char* name, double* number);
/* Returns NULL on failure. */
GLMAMP_API const char* glmamp_fit_get_text(glmamp_fit* fit, const char* name);
GLMAMP_API glmamp_status glmamp_fit_get_length(glmamp_fit* fit, const char* name, int64_t* length);
/* `capacity` is the size of `buffer`: at least the result's length. */
GLMAMP_API glmamp_status glmamp_fit_get_vector(glmamp_fit* fit, const char* name, double* buffer, int64_t capacity);

/* Predicts for each row of `design`. `offset` is NULL or one for each row. A prediction that the data do not determine
 * is NaN: see the result "null_direction". */
GLMAMP_API glmamp_status glmamp_fit_predict(glmamp_fit* fit, const glmamp_design* design, const double* offset,
                                            glmamp_scale scale, double* predictions, int64_t rows);

/* ---- Theory: a fit's error before running it, and simulated problems to check it on ----------------------------- */

/* The three handles below take their settings under the same option names. Their fits have no intercept.
 * Where there is no finite answer, the outcome says so, the result "reason" says why, and the numbers are NaN.
 * Any setter discards the results. A penalty callback is given the label 0: all columns share one penalty. */

/* The state evolution of Gerbelot, Abbara and Krzakala: any loss and penalty, on a rotationally invariant design. */
typedef struct glmamp_evolution glmamp_evolution;

GLMAMP_API glmamp_evolution* glmamp_evolution_create(void);
GLMAMP_API void glmamp_evolution_destroy(glmamp_evolution* evolution);
GLMAMP_API const char* glmamp_evolution_message(const glmamp_evolution* evolution);

GLMAMP_API glmamp_status glmamp_evolution_set_number(glmamp_evolution* evolution, const char* name, double value);
GLMAMP_API glmamp_status glmamp_evolution_set_text(glmamp_evolution* evolution, const char* name, const char* text);
GLMAMP_API glmamp_status glmamp_evolution_set_vector(glmamp_evolution* evolution, const char* name,
                                                     const double* values, int64_t length);
GLMAMP_API glmamp_status glmamp_evolution_unset(glmamp_evolution* evolution, const char* name);
GLMAMP_API glmamp_status glmamp_evolution_set_interrupt(glmamp_evolution* evolution,
                                                        glmamp_interrupt_callback interrupt, void* context);
GLMAMP_API glmamp_status glmamp_evolution_set_loss_callbacks(glmamp_evolution* evolution, glmamp_value_callback value,
                                                             glmamp_prox_callback prox, void* context);
GLMAMP_API glmamp_status glmamp_evolution_set_penalty_callbacks(glmamp_evolution* evolution,
                                                                glmamp_value_callback value, glmamp_prox_callback prox,
                                                                void* context);
/* Sets "ratio", "columns", "spectrum" and "eigenvalues" to those of the matrix, and keeps no reference to it. */
GLMAMP_API glmamp_status glmamp_evolution_set_design(glmamp_evolution* evolution, const glmamp_design* design);

/* Finds the fixed point, which describes the minimiser. */
GLMAMP_API glmamp_status glmamp_evolution_run(glmamp_evolution* evolution);
/* One sweep of the trajectory from the option "start". After t + 1 steps the results are those of iteration t. */
GLMAMP_API glmamp_status glmamp_evolution_step(glmamp_evolution* evolution);
GLMAMP_API glmamp_outcome glmamp_evolution_outcome(const glmamp_evolution* evolution);

GLMAMP_API glmamp_status glmamp_evolution_get_number(glmamp_evolution* evolution, const char* name, double* number);
GLMAMP_API const char* glmamp_evolution_get_text(glmamp_evolution* evolution, const char* name);
GLMAMP_API glmamp_status glmamp_evolution_get_length(glmamp_evolution* evolution, const char* name, int64_t* length);
GLMAMP_API glmamp_status glmamp_evolution_get_vector(glmamp_evolution* evolution, const char* name, double* buffer,
                                                     int64_t capacity);

/* The mean of `function` at label = truth and point = estimate, after a run or a step. `over` is "coefficients", or
 * "predictors" for the linear predictors of the training rows. */
GLMAMP_API glmamp_status glmamp_evolution_expect(glmamp_evolution* evolution, const char* over,
                                                 glmamp_value_callback function, void* context, double* number);

/* Runs at each of the `values` of a numeric option, which keeps its own value. The outcome is GLMAMP_CONVERGED if
 * every point has an answer, and otherwise that of the first point without one, or GLMAMP_CANCELLED. */
GLMAMP_API glmamp_status glmamp_evolution_run_curve(glmamp_evolution* evolution, const char* option,
                                                    const double* values, int64_t length);
/* One of the numeric results at each point of the last curve, or for "outcome" each point's glmamp_outcome. */
GLMAMP_API glmamp_status glmamp_evolution_get_curve(glmamp_evolution* evolution, const char* name, double* buffer,
                                                    int64_t capacity);
/* Sets `option` ("l1", "l2", "l1,l2" or "threshold") to the value that minimises `result`, such as "mse", "angle" or
 * "test_error", and runs there. The results of the same names hold the best values. */
GLMAMP_API glmamp_status glmamp_evolution_minimize(glmamp_evolution* evolution, const char* option, const char* result);
/* Sets "ratio" to the least at which `result` is down to `target`, and runs there. See the result "sample_size". */
GLMAMP_API glmamp_status glmamp_evolution_reach(glmamp_evolution* evolution, const char* result, double target);

/* The ratio n / p below which the maximum-likelihood estimate does not exist, under the options' teacher (sign,
 * logistic or Poisson) and noise, when the true linear predictor has the given variance. It may be infinite. */
GLMAMP_API glmamp_status glmamp_evolution_separation_ratio(glmamp_evolution* evolution, double signal_variance,
                                                           double* ratio);
/* Donoho and Tanner's boundary: the ratio n / p above which the lasso, as l1 and the noise vanish, recovers a truth
 * with this fraction of non-zero coefficients. With the option "lower" or "upper" at 0, their sign is known. */
GLMAMP_API glmamp_status glmamp_evolution_recovery_ratio(glmamp_evolution* evolution, double density, double* ratio);

/* The state evolution of Donoho and Montanari: a loss of the residual without a penalty, on a Gaussian design.
 * Calls that share a name with those above do the same. */
typedef struct glmamp_robust_evolution glmamp_robust_evolution;

GLMAMP_API glmamp_robust_evolution* glmamp_robust_evolution_create(void);
GLMAMP_API void glmamp_robust_evolution_destroy(glmamp_robust_evolution* evolution);
GLMAMP_API const char* glmamp_robust_evolution_message(const glmamp_robust_evolution* evolution);

GLMAMP_API glmamp_status glmamp_robust_evolution_set_number(glmamp_robust_evolution* evolution, const char* name,
                                                            double value);
GLMAMP_API glmamp_status glmamp_robust_evolution_set_text(glmamp_robust_evolution* evolution, const char* name,
                                                          const char* text);
GLMAMP_API glmamp_status glmamp_robust_evolution_set_vector(glmamp_robust_evolution* evolution, const char* name,
                                                            const double* values, int64_t length);
GLMAMP_API glmamp_status glmamp_robust_evolution_unset(glmamp_robust_evolution* evolution, const char* name);
GLMAMP_API glmamp_status glmamp_robust_evolution_set_interrupt(glmamp_robust_evolution* evolution,
                                                               glmamp_interrupt_callback interrupt, void* context);
GLMAMP_API glmamp_status glmamp_robust_evolution_set_loss_callbacks(glmamp_robust_evolution* evolution,
                                                                    glmamp_value_callback value,
                                                                    glmamp_prox_callback prox, void* context);

GLMAMP_API glmamp_status glmamp_robust_evolution_run(glmamp_robust_evolution* evolution);
GLMAMP_API glmamp_status glmamp_robust_evolution_step(glmamp_robust_evolution* evolution);
GLMAMP_API glmamp_outcome glmamp_robust_evolution_outcome(const glmamp_robust_evolution* evolution);

GLMAMP_API glmamp_status glmamp_robust_evolution_get_number(glmamp_robust_evolution* evolution, const char* name,
                                                            double* number);
GLMAMP_API const char* glmamp_robust_evolution_get_text(glmamp_robust_evolution* evolution, const char* name);
GLMAMP_API glmamp_status glmamp_robust_evolution_get_length(glmamp_robust_evolution* evolution, const char* name,
                                                            int64_t* length);
GLMAMP_API glmamp_status glmamp_robust_evolution_get_vector(glmamp_robust_evolution* evolution, const char* name,
                                                            double* buffer, int64_t capacity);

/* Writes a function's value at each of `length` points to `buffer`.
 *   Of tau_t^2, at any time: "variance_map" (the next tau^2) and "b".
 *   Of a residual, after a run or a step: "effective_score"; "residual_cdf" and "residual_density" (without atoms) of
 *   the fit's residuals; "adjusted_residual_cdf" and "adjusted_residual_density" of the noise plus tau Z. */
GLMAMP_API glmamp_status glmamp_robust_evolution_evaluate(glmamp_robust_evolution* evolution, const char* function,
                                                          const double* points, int64_t length, double* buffer,
                                                          int64_t capacity);

GLMAMP_API glmamp_status glmamp_robust_evolution_run_curve(glmamp_robust_evolution* evolution, const char* option,
                                                           const double* values, int64_t length);
GLMAMP_API glmamp_status glmamp_robust_evolution_get_curve(glmamp_robust_evolution* evolution, const char* name,
                                                           double* buffer, int64_t capacity);
/* `option` is "threshold". The best one is infinite when no threshold beats the square loss. */
GLMAMP_API glmamp_status glmamp_robust_evolution_minimize(glmamp_robust_evolution* evolution, const char* option,
                                                          const char* result);
GLMAMP_API glmamp_status glmamp_robust_evolution_reach(glmamp_robust_evolution* evolution, const char* result,
                                                       double target);

/* A seeded teacher-student problem, and the theory's observables measured on its fit. */
typedef struct glmamp_simulation glmamp_simulation;

GLMAMP_API glmamp_simulation* glmamp_simulation_create(void);
GLMAMP_API void glmamp_simulation_destroy(glmamp_simulation* simulation);
GLMAMP_API const char* glmamp_simulation_message(const glmamp_simulation* simulation);

GLMAMP_API glmamp_status glmamp_simulation_set_number(glmamp_simulation* simulation, const char* name, double value);
GLMAMP_API glmamp_status glmamp_simulation_set_text(glmamp_simulation* simulation, const char* name, const char* text);
GLMAMP_API glmamp_status glmamp_simulation_set_vector(glmamp_simulation* simulation, const char* name,
                                                      const double* values, int64_t length);
GLMAMP_API glmamp_status glmamp_simulation_unset(glmamp_simulation* simulation, const char* name);
GLMAMP_API glmamp_status glmamp_simulation_set_interrupt(glmamp_simulation* simulation,
                                                         glmamp_interrupt_callback interrupt, void* context);
GLMAMP_API glmamp_status glmamp_simulation_set_loss_callbacks(glmamp_simulation* simulation,
                                                              glmamp_value_callback value, glmamp_prox_callback prox,
                                                              void* context);
GLMAMP_API glmamp_status glmamp_simulation_set_penalty_callbacks(glmamp_simulation* simulation,
                                                                 glmamp_value_callback value, glmamp_prox_callback prox,
                                                                 void* context);
/* Takes over the problem that an evolution describes, with its loss and penalty callbacks, whose contexts must stay
 * alive. "seed", "threads" and "tol" stay as they are, and so does "columns" unless the evolution has it. */
GLMAMP_API glmamp_status glmamp_simulation_match(glmamp_simulation* simulation, const glmamp_evolution* evolution);
GLMAMP_API glmamp_status glmamp_simulation_match_robust(glmamp_simulation* simulation,
                                                        const glmamp_robust_evolution* evolution);

/* Draws the problem, fits it with the default solver and measures the fit. The outcome is the fit's. */
GLMAMP_API glmamp_status glmamp_simulation_run(glmamp_simulation* simulation);
/* Only draws it, for the results "x", "y" and "truth". The outcome is GLMAMP_RUNNING, or GLMAMP_CANCELLED. */
GLMAMP_API glmamp_status glmamp_simulation_draw(glmamp_simulation* simulation);
/* Measures any estimate of the problem that was drawn, such as a solver's iterate. */
GLMAMP_API glmamp_status glmamp_simulation_measure(glmamp_simulation* simulation, const double* coefficients,
                                                   int64_t length);
GLMAMP_API glmamp_outcome glmamp_simulation_outcome(const glmamp_simulation* simulation);

GLMAMP_API glmamp_status glmamp_simulation_get_number(glmamp_simulation* simulation, const char* name, double* number);
GLMAMP_API const char* glmamp_simulation_get_text(glmamp_simulation* simulation, const char* name);
GLMAMP_API glmamp_status glmamp_simulation_get_length(glmamp_simulation* simulation, const char* name, int64_t* length);
GLMAMP_API glmamp_status glmamp_simulation_get_vector(glmamp_simulation* simulation, const char* name, double* buffer,
                                                      int64_t capacity);

#ifdef __cplusplus
}
#endif

#endif /* GLMAMP_H */
