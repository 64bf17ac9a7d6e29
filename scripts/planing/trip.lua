local drive = require("lib.drive")
local plan = require("lib.plan")

---@type Procedure
return {
  about = "A careful jump: rest the drive if it is spent, make the calculation, and go.",
  inputs_from = "jump",
  run = function(input)
    if drive.is_spent() then
      run.step("rest")
    end
    if not plan.is_calculated(plan.course(input)) then
      run.step("calculate", { zone = input.zone, to = input.to, distance = input.distance })
    end
    return run.step("jump", input)
  end,
}
