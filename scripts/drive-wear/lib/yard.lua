-- Work that only a shipyard can do.
local drive = require("lib.drive")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

local yard = {}

---@param port string
---@return boolean
function yard.is_here(port)
  return state.stage == "docked" and worlds.services(port).overhauls
end

---@param port string
function yard.expect(port)
  voyage.expect_docked()
  if not yard.is_here(port) then
    run.refuse("a class " .. port .. " port has no yard", "go to one of class A or B")
  end
end

--- The inputs of a job on the whole drive.
---@param job { price: number, days: number } Its entry in drive.ron.
---@return Input[]
function yard.inputs(job)
  return {
    worlds.port_input,
    { name = "cost", type = "money", min = 0, about = "On top of the overhaul.", default = job.price * drive.tons() },
    { name = "days", type = "number", min = 0, default = job.days },
  }
end

--- Renews the drive, with the overhaul that goes with it.
---@param input table As `yard.inputs` declares it.
---@param job { kind: string, memo: string, rebuilds: integer } `rebuilds` is the drive's count afterwards.
---@return { cost: number, wear: integer }
function yard.renew_drive(input, job)
  yard.expect(input.port)
  local cost = ledger.pay(job.kind, input.cost, job.memo)
  drive.renew()
  state.rebuilds = job.rebuilds
  local overhaul = run.step("overhaul", input)
  return { cost = ledger.round(cost + overhaul.cost), wear = overhaul.wear }
end

return yard
