# The package as a guest of a Julia installation and of a threaded program.

VERSION >= v"1.12" && @testset "a garbage collection does not wait for the library" begin
    # While the library sleeps in a callback that is not Julia's, the other thread collects and then wakes it.
    code = """
        using GLMAMP
        gate = zeros(Int64, 8)
        @ccall sem_init(gate::Ptr{Int64}, 0::Cint, 0::Cuint)::Cint
        solver = Solver($X, $Y)
        GLMAMP.call(GLMAMP.C.set_progress, solver, cglobal(:sem_wait), pointer(gate))
        run = Threads.@spawn GLMAMP.call(GLMAMP.C.step, solver)
        while !GLMAMP.isbusy(solver) sleep(0.01) end
        sleep(0.5)
        GC.gc(false)
        @ccall sem_post(gate::Ptr{Int64})::Cint
        print(fetch(run))"""
    process = open(julia_command(code, `--threads=2`))
    watchdog = Timer(_ -> kill(process, Base.SIGKILL), 120)
    @test read(process, String) == "GLMAMP_OK"
    close(watchdog)
end

VERSION >= v"1.11" && @testset "a depot can be moved with what it has compiled" begin
    mktempdir() do folder
        function in_depot(name, code)
            depot = joinpath(folder, name)
            return read(addenv(julia_command(code, `--pkgimages=existing`), "JULIA_DEPOT_PATH" => "$depot:",
                               "JULIA_LOAD_PATH" => "$depot/dev:@stdlib"), String)
        end
        cp(pkgdir(GLMAMP), joinpath(mkpath(joinpath(folder, "before", "dev")), "GLMAMP"))
        in_depot("before", "using GLMAMP")
        mv(joinpath(folder, "before"), joinpath(folder, "after"))
        @test in_depot("after", """
            print(Base.isprecompiled(Base.identify_package("GLMAMP")), " ")
            using GLMAMP
            print(coef(glmamp($X, $Y)) ≈ [3, 2, 0.5])""") == "true true"
    end
end
