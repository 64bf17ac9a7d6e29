local loads = require("lib.loads")

local INCOME = { freight = "freight", mail = "mail", letter = "mail" }

---@type Procedure
return {
  about = "Land the freight, passengers and mail for this port, and take their fares.",
  step = true,
  run = function()
    local paid, sleepers, staying = 0, 0, {}
    for _, load in ipairs(state.loads) do
      if load.booked < state.jumps and (not load.to or load.to == state.place) then
        paid = paid + ledger.earn(INCOME[load.kind] or "fares", load.count * load.fare, loads.describe(load))
        sleepers = sleepers + (load.kind == "low" and load.count or 0)
      else
        table.insert(staying, load)
      end
    end
    state.loads = staying
    if sleepers > 0 then
      run.aside("revive", { sleepers = sleepers })
    end
    for name, hand in pairs(state.hands) do
      if state.jumps - hand.since == data.trade.working_jumps then
        log.note("%s has worked %d jumps, and counts as hired if they stay on.", name, data.trade.working_jumps)
      end
    end
    return { paid = paid }
  end,
}
