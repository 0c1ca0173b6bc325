var o={route:"proofpin:route",popovers:"proofpin:popovers",tick:"proofpin:tick"},p={snapshot:2,change:3,meta:4,custom:5};export{o as a,p as b};
