x, y = problem(60, 10)
huber = (loss=:huber, scale=1, intercept=false, tol=1e-12)

@testset "stepping $name reaches the default solver's fit" for (name, inner) in (:amp => :b, :mlvamp => :Q1x)
    solver = Solver(x / sqrt(60), y; huber..., solver=name)
    @test_throws LibraryError solver.coefficients
    @test step!(solver) && solver.iterations == 1 && getproperty(solver, inner) > 0
    while step!(solver) end
    @test GLMAMP.Fit(solver).objective ≈ glmamp(x, y; huber...).objective
end

@testset "a solver can be changed" begin
    solver = Solver(X, Y; l1=1)
    @test coef(solve!(solver)) ≈ [3, 1.75, 0.25]
    @test coef(solve!(set!(solver; l1=nothing, x=2X, y=Y .+ 1))) ≈ [4, 1, 0.25]
    design = sparse([1.0 0; 1 0; 0 1; 0 0])
    set!(solver; x=design)
    design[4, 1] = 2
    @test_throws "set it again" solve!(solver)
    @test coef(solve!(set!(solver; x=design))) ≈ [ones(4) Matrix(design)] \ (Y .+ 1)
end

@testset "a design whose memory Julia moves" begin
    column = X[:, 1]
    solver = Solver(view(column, 1:4), Y)
    append!(column, zeros(1000))
    @test_throws "set it again" solve!(solver)
    fit = glmamp(view(column, 1:4), Y)
    resize!(column, 2)
    @test_throws BoundsError stderror(fit)
end

VERSION >= v"1.11" && @testset "a move during a run leaves the library the memory that it has" begin
    design = sparse(X)
    memory = WeakRef(design.nzval.ref.mem)
    kept = Bool[]
    function move(_...)
        sizehint!(design.nzval, 1000)
        GC.gc()
        push!(kept, !isnothing(memory.value))
        return :stop
    end
    @test_throws "set it again" glmamp(design, Y; progress=move)
    @test kept == [true]
end

@testset "handles are freed" begin
    solver = Solver(identity, X, Y)
    @test !isopen(solver) && sprint(show, solver) == "Solver(closed)"
    @test_throws "the handle is closed" solve!(solver)
    solver = Solver(X, Y)
    @test_throws ArgumentError deepcopy(solver)
    @test_throws "while it runs" solve!(set!(solver; progress=(_...) -> close(solver)))
    finalize(solver)
    @test !isopen(solver)
end

@testset "progress and cancellation" begin
    seen = []
    # With a penalty this takes several iterations.
    fit = glmamp(x, y; loss=:absolute, l1=1, progress=(_, objective, _) -> push!(seen, objective))
    @test seen == fit.objective_history
    solver = Solver(x, y; loss=:absolute, l1=1, progress=(iteration, _, _) -> iteration == 2 && :stop)
    @test_logs (:warn, r"cancelled") solve!(solver)
    @test solver.iterations == 2
    cancel!(solver)
    @test_logs (:warn, r"cancelled") solve!(solver)
    @test solve!(solver).objective ≈ fit.objective rtol=1e-6
    mktemp() do file, io
        redirect_stderr(() -> glmamp(x, y; progress=true), io)
        close(io)
        @test occursin(r"^\riteration +1 +objective.*\n$", read(file, String))
    end
end

@testset "Ctrl-C interrupts a run, and leaves the solver usable" begin
    # The path would take hours. The signal comes from outside, once it is under way.
    code = """
        using GLMAMP
        Base.exit_on_sigint(false)
        announcements = ["running"]
        solver = Solver(randn(300, 50), randn(300); loss=:absolute, path_length=1e6, path_stop=false, threads=1,
                        progress=(_, _, _) -> isempty(announcements) || println(pop!(announcements)))
        try solve_path!(solver) catch exception; println(exception, " ", solver.outcome) end
        println(solve!(set!(solver; l1=1)).outcome)"""
    process = open(julia_command(code))
    watchdog = Timer(_ -> kill(process, Base.SIGKILL), 120)
    @test readline(process) == "running"
    kill(process, Base.SIGINT)
    @test readlines(process) == ["InterruptException() cancelled", "converged"]
    close(watchdog)
end

@testset "fits on several threads" begin
    tasks = [Threads.@spawn(coef(glmamp(x, y; loss=:absolute, l1))) for l1 in 1:8]
    @test fetch.(tasks) == [coef(glmamp(x, y; loss=:absolute, l1)) for l1 in 1:8]
end
